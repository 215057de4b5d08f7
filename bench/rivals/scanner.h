// Unsigned decimal numbers from standard input, read a block at a time with fread.
#pragma once

#include <cstdint>
#include <cstdio>

class Scanner {
  public:
    // The next number, or 0 at the end of the input.
    uint64_t number() {
        // A local cursor stays in a register. The zero byte after the block stops both loops.
        const char* p = cursor;
        while (*p < '0') {
            if (p != end) {
                ++p;
            } else if (p = block; !refill()) {
                return 0;
            }
        }
        uint64_t result = 0;
        for (;;) {
            for (; *p >= '0'; ++p) result = 10 * result + (*p - '0');
            if (p != end) break;
            p = block;
            if (!refill()) break;
        }
        cursor = p;
        return result;
    }

  private:
    static constexpr size_t BLOCK = 1 << 16;

    bool refill() {
        cursor = block;
        end = block + std::fread(block, 1, BLOCK, stdin);
        *end = 0;
        return end != block;
    }

    char block[BLOCK + 1] = {};
    const char* cursor = block;
    char* end = block;
};
