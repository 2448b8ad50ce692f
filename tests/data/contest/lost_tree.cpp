// Every edge joins an even depth to an odd one, so ask the smaller of the two sides.
#include <cstdio>
#include <vector>
using namespace std;

int n;

vector<int> ask(int r) {
    printf("? %d\n", r);
    fflush(stdout);
    vector<int> d(n + 1);
    for (int i = 1; i <= n; i++)
        if (scanf("%d", &d[i]) != 1) return {};
    return d;
}

int main() {
    if (scanf("%d", &n) != 1) return 0;
    vector<int> depth = ask(1), side[2];
    for (int v = 1; v <= n; v++) side[depth[v] % 2].push_back(v);
    vector<pair<int, int>> edges;
    for (int r : side[side[1].size() < side[0].size()]) {
        vector<int> d = r == 1 ? depth : ask(r);
        for (int v = 1; v <= n; v++)
            if (d[v] == 1) edges.push_back({r, v});
    }
    puts("!");
    for (auto edge : edges) printf("%d %d\n", edge.first, edge.second);
    fflush(stdout);
}
