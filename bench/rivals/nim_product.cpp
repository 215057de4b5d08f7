// nim_product < "t { a b }"   prints the nim product of each pair.
// nim_product ROUNDS          prints a checksum of 1,024 products a round, as bench/products does.
#include <charconv>
#include <cinttypes>
#include <cstdlib>
#include <utility>

#include "scanner.h"

static uint8_t table[256][256];

// The product of a and 2^(BITS - 1), in the field of BITS bits. Tables serve from LEAF bits down.
template <int BITS, int LEAF>
[[gnu::always_inline]] inline uint64_t times_top(uint64_t a) {
    if constexpr (BITS == LEAF) {
        return LEAF == 1 ? a : table[128][a];
    } else {
        constexpr int HALF = BITS / 2;
        const uint64_t low = a & ((1ull << HALF) - 1), high = a >> HALF;
        return times_top<HALF, LEAF>(low ^ high) << HALF |
               times_top<HALF, LEAF>(times_top<HALF, LEAF>(high));
    }
}

template <int BITS = 64, int LEAF = 8>
[[gnu::always_inline]] inline uint64_t product(uint64_t a, uint64_t b) {
    if constexpr (BITS == LEAF) {
        return LEAF == 1 ? a & b : table[a][b];
    } else {
        constexpr int HALF = BITS / 2;
        constexpr uint64_t MASK = (1ull << HALF) - 1;
        const uint64_t a0 = a & MASK, a1 = a >> HALF, b0 = b & MASK, b1 = b >> HALF;
        const uint64_t low = product<HALF, LEAF>(a0, b0), high = product<HALF, LEAF>(a1, b1);
        const uint64_t middle = product<HALF, LEAF>(a0 ^ a1, b0 ^ b1);
        return (middle ^ low) << HALF | (low ^ times_top<HALF, LEAF>(high));
    }
}

static void print_checksum(uint64_t rounds) {
    constexpr int PAIRS = 1024;
    static uint64_t factors[3][PAIRS];
    uint64_t state = 1, checksum = 0;
    for (auto& row : factors) {
        for (auto& factor : row) {
            state = state * 6364136223846793005 + 1;
            factor = state ^ state >> 32;
        }
    }
    uint64_t *a = factors[0], *b = factors[1], *products = factors[2];
    for (; rounds > 0; --rounds) {
        for (int i = 0; i < PAIRS; ++i) products[i] = product(a[i], b[i]);
        std::swap(a, b);
        std::swap(b, products);
    }
    for (int i = 0; i < PAIRS; ++i) checksum += b[i];
    std::printf("%" PRIu64 "\n", checksum);
}

static void print_products() {
    static Scanner input;
    static char block[1 << 16];
    char *cursor = block, *const end = block + sizeof block;
    for (auto cases = input.number(); cases > 0; --cases) {
        const uint64_t a = input.number(), b = input.number();
        cursor = std::to_chars(cursor, end - 1, product(a, b)).ptr;
        *cursor++ = '\n';
        if (end - cursor < 32 || cases == 1) {
            std::fwrite(block, 1, cursor - block, stdout);
            cursor = block;
        }
    }
}

int main(int count, char** arguments) {
    for (int a = 0; a < 256; ++a) {
        for (int b = 0; b < 256; ++b) table[a][b] = product<8, 1>(a, b);
    }
    count > 1 ? print_checksum(std::strtoull(arguments[1], nullptr, 10)) : print_products();
}
