// A plain judge that answers each number with itself, until its input ends.
#include <cstdio>

int main() {
    for (int x; scanf("%d", &x) == 1; fflush(stdout)) printf("%d\n", x);
}
