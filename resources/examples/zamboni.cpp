// Dr Zamboni's Molecules: start at an end, and find each next molecule by binary search.
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

int ask(const std::string &colouring) {
    std::cout << "? " << colouring << std::endl;  // endl flushes
    int reply;
    if (!(std::cin >> reply)) std::exit(0);
    return reply;
}

int main() {
    int n;
    std::cin >> n;

    std::vector<int> chain, unplaced;
    for (int molecule = 0; molecule < n; molecule++) {
        std::string alone(n, '0');
        alone[molecule] = '1';
        bool is_first_end = chain.empty() && ask(alone) == 1;
        (is_first_end ? chain : unplaced).push_back(molecule);
    }

    while (!unplaced.empty()) {
        int low = 0, high = unplaced.size();
        while (high - low > 1) {
            int middle = (low + high) / 2;
            std::string half(n, '0');
            for (int k = low; k < middle; k++) half[unplaced[k]] = '1';
            // Colouring the tip as well adds a change for each of its links, unless one leads into the half.
            int without_tip = ask(half);
            half[chain.back()] = '1';
            (ask(half) <= without_tip ? high : low) = middle;
        }
        chain.push_back(unplaced[low]);
        unplaced.erase(unplaced.begin() + low);
    }

    std::cout << '!';
    for (int molecule : chain) std::cout << ' ' << molecule + 1;
    std::cout << std::endl;
}
