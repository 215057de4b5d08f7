// square N
// Prints the Grundy value of heap N when a move takes a square.
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const int last = std::atoi(argv[1]);
    std::vector<int> grundy(last + 1), stamp(last + 2, -1);
    for (int n = 1; n <= last; ++n) {
        for (int k = 1; k * k <= n; ++k) stamp[grundy[n - k * k]] = n;
        int mex = 0;
        while (stamp[mex] == n) ++mex;
        grundy[n] = mex;
    }
    std::printf("%d\n", grundy[last]);
}
