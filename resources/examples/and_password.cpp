// And Password in about 2 N queries: read every value through two probes that have all bits between them.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>

int n;
std::vector<int> ones;  // a one in a reply is a one at both positions

void ask(int i, int j) {
    if (i == j) return;
    std::cout << "? " << i << ' ' << j << std::endl;  // endl flushes
    int reply;
    if (!(std::cin >> reply) || reply == -1) std::exit(0);
    ones[i] |= reply;
    ones[j] |= reply;
}

std::vector<int> find_probes(int wanted) {
    std::vector<int> order(n);
    std::iota(order.begin(), order.end(), 1);
    std::shuffle(order.begin(), order.end(), std::mt19937(1));
    for (int last = 1; last < n; last++) {
        for (int k = 0; k < last; k++) ask(order[last], order[k]);
        for (int a = 0; a <= last; a++)
            for (int b = 0; b < a; b++)
                if (((ones[order[a]] | ones[order[b]]) & wanted) == wanted) return {order[a], order[b]};
    }
    std::abort();  // each wanted bit is in two values
}

int main() {
    std::cin >> n;
    ones.assign(n + 1, 0);
    int top = 1;
    while (2 * top <= n) top *= 2;

    // A probe with a rare top bit would take too long to find, so that bit is left for the end.
    bool top_is_rare = 3 * (n - top) < n;
    for (int probe : find_probes(top_is_rare ? top - 1 : 2 * top - 1))
        for (int i = 1; i <= n; i++) ask(probe, i);

    if (top_is_rare) {  // v and v + top may still look alike, and the value `top` itself tells them apart
        int lone = 1;
        while (ones[lone] % top) lone++;
        ones[lone] = top;
        std::vector<int> first_with(top);
        for (int i = 1; i <= n; i++) {
            int &twin = first_with[ones[i] % top];
            if (!twin) {
                twin = i;
                continue;
            }
            ask(lone, twin);
            if (ones[twin] < top) ones[i] |= top;
        }
    }

    std::cout << '!';
    for (int i = 1; i <= n; i++) std::cout << ' ' << ones[i];
    std::cout << std::endl;
}
