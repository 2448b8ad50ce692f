// Asks as many queries as its argument says, each padded to the width that a second argument gives.
#include <cstdio>
#include <cstdlib>

int main(int argc, char **argv) {
    int count = atoi(argv[1]), width = argc > 2 ? atoi(argv[2]) : 0;
    for (int i = 0, x; i < count; i++) {
        printf("%0*d\n", width, i);
        fflush(stdout);
        if (scanf("%d", &x) != 1 || x != i) return 1;
    }
}
