// Yardsticks: five brute forces as a contestant would write them. Each prints the sum of its values.
// Usage: by_hand nails|nails-lines|wythoff|squares|cram SIZE
#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

// met[v] == turn when the present position has an option of value v.
static uint32_t met[1 << 16], turn = 1;

static int mex() {
    int value = 0;
    while (met[value] == turn) ++value;
    ++turn;
    return value;
}

static long nails(int size) {
    const long C = 1, R = size + 1, W = R * R, H = W * R;
    std::vector<uint8_t> g(H * R);
    long sum = 0;
    for (int h = 1; h <= size; ++h) {
        for (int w = 1; w <= size; ++w)
            for (int r = 1; r <= h; ++r)
                for (int c = 1; c <= w; ++c) {
                    uint8_t* here = &g[h * H + w * W + r * R + c];
                    auto walk = [&](long step, int count) {
                        for (int k = 1; k <= count; ++k) met[here[-k * step]] = turn;
                    };
                    walk(H + R, r - 1), walk(R, r - 1), walk(W + C, c - 1), walk(C, c - 1);
                    walk(H, h - r), walk(W, w - c), walk(R + C, std::min(r, c) - 1);
                    *here = mex();
                }
        sum += g[h * (H + W + R + C)];
    }
    return sum;
}

// With a running set for each line of moves. Three words hold the values up to size 100.
static long nails_lines(int size) {
    using Set = std::array<uint64_t, 3>;
    using Sets = std::vector<Set>;
    const int n = size + 1;
    Sets above(n * n * n), below(n * n * n);
    long sum = 0;
    for (int h = 1; h <= size; ++h) {
        Sets before(n * n), after(n * n);
        for (int w = 1; w <= size; ++w) {
            Sets column(n), slant(2 * n);
            for (int r = 1; r <= h; ++r) {
                Set row{};
                for (int c = 1; c <= w; ++c) {
                    Set* through[] = {&above[(w * n + h - r) * n + c], &below[(w * n + r) * n + c], &row,
                                      &before[r * n + w - c], &after[r * n + c], &column[c], &slant[n + c - r]};
                    uint64_t all;
                    int word = -1;
                    do {
                        all = 0, ++word;
                        for (Set* set : through) all |= (*set)[word];
                    } while (all == UINT64_MAX);
                    for (Set* set : through) (*set)[word] |= ~all & (all + 1);
                    if (h == w && r == h && c == w) sum += 64 * word + __builtin_ctzll(~all);
                }
            }
        }
    }
    return sum;
}

static long wythoff(int size) {
    const long n = size + 1;
    std::vector<uint16_t> g(n * n);
    long sum = 0;
    for (long cell = 0; cell < n * n; ++cell) {
        const long a = cell / n, b = cell % n;
        for (auto [step, count] : {std::pair{n, a}, {1L, b}, {n + 1, std::min(a, b)}})
            for (long k = 1; k <= count; ++k) met[g[cell - k * step]] = turn;
        sum += g[cell] = mex();
    }
    return sum;
}

static long squares(int size) {
    std::vector<uint16_t> g(size + 1);
    long sum = 0;
    for (int n = 0; n <= size; ++n) {
        for (int root = 1; root * root <= n; ++root) met[g[n - root * root]] = turn;
        sum += g[n] = mex();
    }
    return sum;
}

static std::vector<uint64_t> dominoes;
static std::unordered_map<uint64_t, uint8_t> known;

static int cram_value(uint64_t board) {
    auto old = known.find(board);
    if (old != known.end()) return old->second;
    uint64_t values = 0;
    for (uint64_t domino : dominoes)
        if ((board & domino) == domino) values |= 1ULL << cram_value(board ^ domino);
    return known[board] = __builtin_ctzll(~values);
}

// The empty board of four rows.
static long cram(int width) {
    for (int cell = 0; cell < 4 * width; ++cell) {
        if ((cell + 1) % width) dominoes.push_back(3ULL << cell);
        if (cell < 3 * width) dominoes.push_back((1ULL << width | 1) << cell);
    }
    return cram_value((1ULL << 4 * width) - 1);
}

int main(int count, char** words) {
    const std::map<std::string, long (*)(int)> games{
        {"nails", nails}, {"nails-lines", nails_lines}, {"wythoff", wythoff}, {"squares", squares}, {"cram", cram}};
    if (count != 3 || !games.count(words[1])) return 2;
    std::cout << games.at(words[1])(std::stoi(words[2])) << '\n';
}
