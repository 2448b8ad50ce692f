// Plays And Password on the secret 2 1 3, in the way that its argument names.
#include <bits/stdc++.h>
using namespace std;

int depth(int left) {
    volatile char frame[100] = {1};
    return left ? depth(left - 1) + frame[0] : 0;
}

int main(int, char** arguments) {
    string way = arguments[1];
    int n, reply;
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cerr.tie(nullptr);
    cin >> n;
    cerr << "before";
    cout << "? 1 2\n";
    if (way != "unflushed") cout.flush();
    cin >> reply;
    cerr << "after";
    volatile int* volatile nowhere = nullptr;
    static char* volatile block;
    if (way == "null") *nowhere = 1;
    if (way == "deep") depth(1000000);
    if (way == "assert") assert(n == 99);
    if (way == "spin") while (*(volatile int*)&n) {}
    if (way == "reserve") block = (char*)malloc(200 << 20);
    if (way == "touch") memset(block = (char*)malloc(200 << 20), 1, 200 << 20);
    cout << "! 2 1 3" << endl;
}
