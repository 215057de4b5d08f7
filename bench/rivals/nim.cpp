// nim < "n, then n heaps"
// Prints the Grundy value and the number of winning moves.
#include <cinttypes>
#include <memory>

#include "scanner.h"

int main() {
    Scanner input;
    const size_t count = input.number();
    const std::unique_ptr<uint64_t[]> sizes(new uint64_t[count]);
    uint64_t nim_sum = 0;
    for (size_t i = 0; i < count; ++i) {
        sizes[i] = input.number();
        nim_sum ^= sizes[i];
    }
    // A heap has a winning move exactly when it has the highest bit of the sum.
    const uint64_t top_bit = nim_sum == 0 ? 0 : uint64_t{1} << (63 - __builtin_clzll(nim_sum));
    size_t winning = 0;
    for (size_t i = 0; i < count; ++i) winning += (sizes[i] & top_bit) != 0;
    std::printf("%" PRIu64 " %zu\n", nim_sum, winning);
}
