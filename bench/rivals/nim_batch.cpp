// nim_batch < "t { n a[n] }"
// Prints the winner of each case.
#include <string>

#include "scanner.h"

int main() {
    Scanner input;
    std::string winners;
    for (auto cases = input.number(); cases > 0; --cases) {
        uint64_t value = 0;
        for (auto heaps = input.number(); heaps > 0; --heaps) value ^= input.number();
        winners += value != 0 ? "first\n" : "second\n";
    }
    std::fwrite(winners.data(), 1, winners.size(), stdout);
}
