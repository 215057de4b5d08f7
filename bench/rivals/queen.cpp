// queen X Y
// Prints the Grundy value of (X, Y) in Wythoff's game.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const int rows = std::atoi(argv[1]) + 1, columns = std::atoi(argv[2]) + 1;
    std::vector<int> grundy(rows * columns), stamp(2 * (rows + columns), -1);
    for (int x = 0; x < rows; ++x) {
        for (int y = 0; y < columns; ++y) {
            const int at = x * columns + y, diagonal = x < y ? x : y;
            for (int k = 1; k <= x; ++k) stamp[grundy[at - k * columns]] = at;
            for (int k = 1; k <= y; ++k) stamp[grundy[at - k]] = at;
            for (int k = 1; k <= diagonal; ++k) stamp[grundy[at - k * (columns + 1)]] = at;
            int mex = 0;
            while (stamp[mex] == at) ++mex;
            grundy[at] = mex;
        }
    }
    std::printf("%d\n", grundy.back());
}
