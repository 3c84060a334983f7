// Yardsticks: a plain brute force for each of sixteen files of games/, by its name. Usage: ordinary NAME
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;

static int stamp[1 << 20], now = 1;
static inline void add(int v) { stamp[v] = now; }
static inline int mex() {
    int v = 0;
    while (stamp[v] == now) v++;
    now++;
    return v;
}

ll knight_board() {
    const int N = 7000, DX[] = {-2, -2, -1, 1}, DY[] = {1, -1, -2, -2};
    static char g[N][N];
    ll sum = 0;
    for (int s = 0; s <= 2 * N - 2; s++)
        for (int x = max(0, s - N + 1); x <= min(s, N - 1); x++) {
            int y = s - x;
            for (int d = 0; d < 4; d++) {
                int nx = x + DX[d], ny = y + DY[d];
                if (0 <= nx && nx < N && 0 <= ny && ny < N) add(g[nx][ny]);
            }
            sum += g[x][y] = mex();
        }
    return sum;
}

ll take_prime() {
    const int N = 100000;
    vector<char> sieve(N + 1, 1);
    vector<int> primes, g(N + 1);
    for (int i = 2; i <= N; i++)
        if (sieve[i]) {
            primes.push_back(i);
            for (ll j = (ll)i * i; j <= N; j += i) sieve[j] = 0;
        }
    ll sum = 0;
    for (int n = 0; n <= N; n++) {
        for (int p : primes) {
            if (p > n) break;
            add(g[n - p]);
        }
        sum += g[n] = mex();
    }
    return sum;
}

ll take_fibonacci() {
    const int N = 15000000;
    vector<int> g(N + 1);
    ll sum = 0;
    for (int n = 0; n <= N; n++) {
        for (int a = 1, b = 2; a <= n; b += a, a = b - a) add(g[n - a]);
        sum += g[n] = mex();
    }
    return sum;
}

ll k_stones() {
    const int K = 50000000;
    const int A[] = {3, 11, 26, 47, 58, 94, 131, 170, 203, 266, 319, 385, 442, 517, 608, 673, 759, 841, 926, 997};
    vector<char> win(K + 1);
    for (int k = 0; k <= K; k++)
        for (int a : A)
            if (k >= a && !win[k - a]) {
                win[k] = 1;
                break;
            }
    return win[K];
}

ll coprime_rook() {
    const int N = 360;
    static int g[N + 1][N + 1];
    ll sum = 0;
    for (int a = 0; a <= N; a++)
        for (int b = 0; b <= N; b++) {
            for (int k = 1; k <= a; k++)
                if (gcd(k, b) == 1) add(g[a - k][b]);
            for (int k = 1; k <= b; k++)
                if (gcd(k, a) == 1) add(g[a][b - k]);
            sum += g[a][b] = mex();
        }
    return sum;
}

ll walled_queen() {
    const int N = 720, D[3][2] = {{-1, 0}, {0, -1}, {-1, -1}};
    static int g[N + 1][N + 1];
    static bool wall[N + 1][N + 1];
    for (int r = 0; r <= N; r++)
        for (int c = 0; c <= N; c++) wall[r][c] = (r * r + 3 * c * c + r * c + 7 * r + c) % 101 == 0;
    ll sum = 0;
    for (int r = 0; r <= N; r++)
        for (int c = 0; c <= N; c++) {
            for (auto& d : D)
                for (int x = r + d[0], y = c + d[1]; x >= 0 && y >= 0 && !wall[x][y]; x += d[0], y += d[1]) add(g[x][y]);
            sum += g[r][c] = mex();
        }
    return sum;
}

ll take_both() {
    const int N = 240;
    static int g[N + 1][N + 1];
    ll sum = 0;
    for (int a = 0; a <= N; a++)
        for (int b = 0; b <= N; b++) {
            for (int i = 0; i <= a; i++)
                for (int j = 0; j <= b; j++)
                    if (i + j > 0 && i <= 2 * j + 1 && j <= 2 * i + 1) add(g[a - i][b - j]);
            sum += g[a][b] = mex();
        }
    return sum;
}

ll split_unequal() {
    const int N = 36000;
    vector<int> g(N + 1);
    ll sum = 0;
    for (int n = 0; n <= N; n++) {
        for (int take = 1; take <= 2; take++)
            for (int rest = n - take, l = 1; 2 * l < rest; l++) add(g[l] ^ g[rest - l]);
        sum += g[n] = mex();
    }
    return sum;
}

ll take_digit() {
    const int N = 20000000;
    vector<char> g(N + 1);
    ll sum = 0;
    for (int n = 1; n <= N; n++) {
        int s = 0;
        for (int m = n; m; m /= 10)
            if (int d = m % 10) add(g[n - d]), s += d;
        add(g[n - s]);
        sum += g[n] = mex();
    }
    return sum;
}

ll pair_cards() {
    const int N = 21;
    const int F[] = {1, 4, 2, 5, 3, 1, 2, 4, 5, 3, 1, 2, 6, 4, 3, 6, 5, 1, 2, 6, 4};
    const int B[] = {2, 1, 3, 3, 5, 4, 1, 2, 4, 1, 5, 2, 3, 5, 4, 1, 2, 3, 4, 5, 3};
    vector<char> g(1 << N);
    ll sum = 0;
    for (int m = 0; m < 1 << N; m++) {
        for (int i = 0; i < N; i++)
            if (m >> i & 1)
                for (int j = i + 1; j < N; j++)
                    if ((m >> j & 1) && (F[i] == F[j] || B[i] == B[j])) add(g[m ^ 1 << i ^ 1 << j]);
        sum += g[m] = mex();
    }
    return sum;
}

map<vector<int>, int> memo;
int merge_value(const vector<int>& h) {
    auto it = memo.find(h);
    if (it != memo.end()) return it->second;
    unsigned long long seen = 0;
    auto go = [&](vector<int>& v) {
        v.erase(remove(v.begin(), v.end(), 0), v.end());
        sort(v.begin(), v.end());
        seen |= 1ull << merge_value(v);
    };
    for (size_t i = 0; i < h.size(); i++) {
        for (int k = 1; k <= min(h[i], 3); k++) {
            auto v = h;
            v[i] -= k;
            go(v);
        }
        if (i > 0 && h[i - 1] == h[i]) {
            auto v = h;
            v[i - 1] = 0, v[i] *= 2;
            go(v);
        }
    }
    return memo[h] = __builtin_ctzll(~seen);
}
ll take_or_merge() { return merge_value({5, 8, 11, 14, 17, 19}); }

ll misere_neighbours() {
    const int N = 170;
    static bool w[N + 1][N + 1][N + 1];
    ll sum = 0;
    for (int x = 0; x <= N; x++)
        for (int y = 0; y <= N; y++)
            for (int z = 0; z <= N; z++) {
                bool win = x + y + z == 0;
                for (int i = 0; i < x && !win; i++) win = !w[i][y][z];
                for (int i = 0; i < y && !win; i++) win = !w[x][i][z];
                for (int i = 0; i < z && !win; i++) win = !w[x][y][i];
                for (int k = 1; k <= min(x, y) && !win; k++) win = !w[x - k][y - k][z];
                for (int k = 1; k <= min(y, z) && !win; k++) win = !w[x][y - k][z - k];
                sum += w[x][y][z] = win;
            }
    return sum;
}

ll misere_squares() {
    const int N = 3000000;
    vector<char> w(N + 1);
    ll sum = w[0] = 1;
    for (int n = 1; n <= N; n++) {
        bool win = !w[n / 2];
        for (int i = 1; i * i <= n && !win; i++) win = !w[n - i * i];
        sum += w[n] = win;
    }
    return sum;
}

namespace two {
const int N = 1300;
int pre[N + 1], best[N + 1][N + 1];
bool done[N + 1][N + 1];
int f(int i, int m) {
    if (i == N) return 0;
    if (done[i][m]) return best[i][m];
    int r = INT_MIN;
    for (int x = 1; x <= 2 * m && i + x <= N; x++) r = max(r, pre[i + x] - pre[i] - f(i + x, max(m, x)));
    done[i][m] = true;
    return best[i][m] = r;
}
}
ll stone_game_two() {
    for (int i = 0; i < two::N; i++) two::pre[i + 1] = two::pre[i] + (i * 7919 + i * i * 13) % 10000 + 1;
    return two::f(0, 1);
}

ll grid_walk() {
    const int H = 8000, W = 8000;
    static int dp[H][W];
    auto cell = [](int i, int j) { return (i * 37 + j * 91 + i * j) % 11 < 5 ? 1 : -1; };
    for (int i = H - 1; i >= 0; i--)
        for (int j = W - 1; j >= 0; j--) {
            int r = i == H - 1 && j == W - 1 ? 0 : INT_MIN;
            if (i + 1 < H) r = max(r, cell(i + 1, j) - dp[i + 1][j]);
            if (j + 1 < W) r = max(r, cell(i, j + 1) - dp[i][j + 1]);
            dp[i][j] = r;
        }
    return dp[0][0];
}

ll ring_monster() {  // 1 for each win and 2 for each draw
    const int N = 18000000, S[2][4] = {{2, 15, 340, 9001}, {3, 58, 415, 7777}};
    vector<char> state(2 * N, 2), left(2 * N, 4);
    queue<int> q;
    for (ll p = 0; p < N; p++)
        if (p * p % 1000003 % 20 == 0)
            for (int t = 0; t < 2; t++) state[2 * p + t] = 0, q.push(2 * p + t);
    for (; !q.empty(); q.pop()) {
        int u = q.front(), t = 1 - u % 2;
        for (int s : S[t]) {
            int v = (u / 2 - s + N) % N * 2 + t;
            if (state[v] == 2 && (state[u] == 0 || --left[v] == 0)) state[v] = !state[u], q.push(v);
        }
    }
    ll sum = 0;
    for (char s : state) sum += s;
    return sum;
}

int main(int argc, char** argv) {
    string name = argc == 2 ? argv[1] : "";
#define GAME(f) if (name == #f) return printf("%lld\n", f()), 0;
    GAME(knight_board) GAME(take_prime) GAME(take_fibonacci) GAME(k_stones)
    GAME(coprime_rook) GAME(walled_queen) GAME(take_both) GAME(split_unequal)
    GAME(take_digit) GAME(pair_cards) GAME(take_or_merge) GAME(misere_neighbours)
    GAME(misere_squares) GAME(stone_game_two) GAME(grid_walk) GAME(ring_monster)
    return fputs("usage: ordinary NAME\n", stderr), 2;
}
