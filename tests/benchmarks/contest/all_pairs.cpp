// And Password by asking every pair: many short round trips, and next to no thinking.
#include <cstdio>
#include <vector>

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    std::vector<int> ones(n + 1);
    for (int i = 1; i <= n; i++)
        for (int j = i + 1, reply; j <= n; j++) {
            std::printf("? %d %d\n", i, j);
            std::fflush(stdout);
            if (std::scanf("%d", &reply) != 1) return 1;
            ones[i] |= reply, ones[j] |= reply;
        }
    std::printf("!");
    for (int i = 1; i <= n; i++) std::printf(" %d", ones[i] ? ones[i] : n);
    std::printf("\n");
}
