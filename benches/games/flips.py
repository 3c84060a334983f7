"""Turn two neighbouring heads into tails, in one row that is never split."""


def moves(row):
    for i in range(len(row) - 1):
        if row[i : i + 2] == "HH":
            yield row[:i] + "TT" + row[i + 2 :]
