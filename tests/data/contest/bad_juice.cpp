// Friend i drinks the bottles whose number, counted from 0, has bit i.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int n, m = 0;
    cin >> n;
    while ((1 << m) < n) m++;
    cout << m << endl;
    for (int i = 0; i < m; i++) {
        vector<int> bottles;
        for (int b = 0; b < n; b++)
            if (b >> i & 1) bottles.push_back(b + 1);
        cout << bottles.size() << " ";
        for (int b : bottles) cout << b << " ";
        cout << endl;
    }
    string s;
    cin >> s;
    int bad = 0;
    for (int i = 0; i < m; i++) bad |= (s[i] - '0') << i;
    cout << bad + 1 << endl;
}
