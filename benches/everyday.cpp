// Yardsticks: nine brute forces as a contestant would write them. Each prints the sum of its table, or its one result.
// Usage: everyday NAME SIZE
#include <algorithm>
#include <cstdint>
#include <deque>
#include <iostream>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

template <class T>
using Grid = std::vector<std::vector<T>>;

// met[v] == turn when the present position has an option of value v.
static uint32_t met[1 << 17], turn = 1;

static int mex() {
    int value = 0;
    while (met[value] == turn) ++value;
    ++turn;
    return value;
}

static long three_heaps(int size) {
    const long C = 1, B = size + 1, A = B * B;
    std::vector<uint16_t> g(A * B);
    long sum = 0;
    for (int a = 0; a <= size; ++a)
        for (int b = 0; b <= size; ++b)
            for (int c = 0; c <= size; ++c) {
                uint16_t* here = &g[a * A + b * B + c];
                auto walk = [&](long step, int count) {
                    for (int k = 1; k <= count; ++k) met[here[-k * step]] = turn;
                };
                walk(A, a), walk(B, b), walk(C, c), walk(A + B + C, std::min({a, b, c}));
                sum += *here = mex();
            }
    return sum;
}

// The table of one heap from `first` on, where `mark` sees to the options of each.
template <class Mark>
static long one_heap(int first, int size, Mark mark) {
    std::vector<int> g(size + 1);
    long sum = 0;
    for (int n = first; n <= size; ++n) mark(g, n), sum += g[n] = mex();
    return sum;
}

static long take_or_split(int size) {
    return one_heap(0, size, [](auto& g, int n) {
        for (int rest = 0; rest < n; ++rest) met[g[rest]] = turn;
        for (int smaller = 1; 2 * smaller <= n; ++smaller) met[g[smaller] ^ g[n - smaller]] = turn;
    });
}

static long take_divisor(int size) {
    return one_heap(1, size, [](auto& g, int n) {
        for (int taken = 1; taken < n; ++taken)
            if (n % taken == 0) met[g[n - taken]] = turn;
    });
}

template <class Mark>
static long two_heaps(int first, int size, Mark mark) {
    Grid<uint8_t> g(size + 1, std::vector<uint8_t>(size + 1));
    long sum = 0;
    for (int a = first; a <= size; ++a)
        for (int b = first; b <= size; ++b) mark(g, a, b), sum += g[a][b] = mex();
    return sum;
}

static long chocolate(int size) {
    return two_heaps(1, size, [](auto& g, int rows, int cols) {
        for (int top = 1; top < rows; ++top) met[g[top][cols] ^ g[rows - top][cols]] = turn;
        for (int left = 1; left < cols; ++left) met[g[rows][left] ^ g[rows][cols - left]] = turn;
    });
}

static long doubling(int size) {
    return two_heaps(0, size, [](auto& g, int n, int most) {
        for (int taken = 1; taken <= std::min(n, most); ++taken) met[g[n - taken][std::min(2 * taken, n - taken)]] = turn;
    });
}

static long misere_wythoff(int size) {
    Grid<char> lost(size + 1, std::vector<char>(size + 1));
    auto wins = [&](int a, int b) {
        for (int k = 0; k < a; ++k)
            if (lost[k][b]) return true;
        for (int k = 0; k < b; ++k)
            if (lost[a][k]) return true;
        for (int k = 1; k <= std::min(a, b); ++k)
            if (lost[a - k][b - k]) return true;
        return a == 0 && b == 0;
    };
    long sum = 0;
    for (int a = 0; a <= size; ++a)
        for (int b = 0; b <= size; ++b) sum += !(lost[a][b] = !wins(a, b));
    return sum;
}

static long score_ends(int size) {
    std::vector<int> numbers;
    for (long i = 0; i < size; ++i) numbers.push_back((31 * i * i + 17 * i) % 1000);
    Grid<int> lead(size + 1, std::vector<int>(size + 1));
    for (int start = size; start--;)
        for (int stop = start + 1; stop <= size; ++stop)
            lead[start][stop] = std::max(numbers[start] - lead[start + 1][stop], numbers[stop - 1] - lead[start][stop - 1]);
    return lead[0][size];
}

static long wander(int side) {
    enum Outcome : char { LOST, WON, DRAWN };
    const int STEPS[][2] = {{-1, 0}, {0, -2}, {1, -3}, {-3, 1}};
    Grid<int> sources(side * side);
    std::vector<Outcome> outcome(side * side, DRAWN);
    std::vector<char> options(side * side);
    std::deque<int> decided;
    for (int cell = 0; cell < side * side; ++cell) {
        int x = cell / side, y = cell % side;
        auto move_to = [&](int row, int col) { sources[row * side + col].push_back(cell), ++options[cell]; };
        for (auto [dx, dy] : STEPS)
            if (std::min(x + dx, y + dy) >= 0 && std::max(x + dx, y + dy) < side) move_to(x + dx, y + dy);
        if (x * y % 7 == 3) move_to(y, x);
        if (options[cell] == 0) outcome[cell] = LOST, decided.push_back(cell);
    }
    for (; !decided.empty(); decided.pop_front()) {
        bool is_lost = outcome[decided.front()] == LOST;
        for (int cell : sources[decided.front()])
            if (outcome[cell] == DRAWN && (is_lost || --options[cell] == 0))
                outcome[cell] = is_lost ? WON : LOST, decided.push_back(cell);
    }
    long sum = 0;
    for (Outcome each : outcome) sum += each;
    return sum;
}

static int flips_of(std::string& coins) {
    static std::unordered_map<std::string, int> known;
    if (auto entry = known.find(coins); entry != known.end()) return entry->second;
    uint64_t values = 0;
    for (size_t at = 0; at + 1 < coins.size(); ++at)
        if (coins[at] == 'H' && coins[at + 1] == 'H') {
            coins[at] = coins[at + 1] = 'T';
            values |= uint64_t{1} << flips_of(coins);
            coins[at] = coins[at + 1] = 'H';
        }
    return known[coins] = __builtin_ctzll(~values);
}

static long flips(int size) {
    std::string coins(size, 'H');
    return flips_of(coins);
}

int main(int, char** arguments) {
    const std::map<std::string, long (*)(int)> games = {
        {"three_heaps", three_heaps}, {"take_or_split", take_or_split}, {"take_divisor", take_divisor},
        {"chocolate", chocolate},     {"doubling", doubling},           {"misere_wythoff", misere_wythoff},
        {"score_ends", score_ends},   {"wander", wander},               {"flips", flips}};
    std::cout << games.at(arguments[1])(std::stoi(arguments[2])) << '\n';
}
