// Two queries find the best of four neighbours.
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int ask(int a, int b) {
    cout << "? " << a << ' ' << b << endl;
    int reply;
    if (!(cin >> reply) || reply == -1) exit(0);
    return reply;
}

int better(int a, int b) { return ask(a, b) == 1 ? a : b; }

int main() {
    int t;
    cin >> t;
    while (t--) {
        int n;
        cin >> n;
        vector<int> alive(1 << n);
        iota(alive.begin(), alive.end(), 1);
        while (alive.size() >= 4) {
            vector<int> next;
            for (size_t i = 0; i < alive.size(); i += 4) {
                int reply = ask(alive[i], alive[i + 2]);
                next.push_back(better(alive[i + (reply != 1)], alive[i + 2 + (reply != 2)]));
            }
            alive = next;
        }
        int winner = alive.size() == 2 ? better(alive[0], alive[1]) : alive[0];
        cout << "! " << winner << endl;
    }
}
