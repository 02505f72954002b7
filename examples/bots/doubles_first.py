def play(view):
    def worth(move):
        a, b = move.get("tile", (-1, -2))
        return a == b, a + b

    return max(view["legal"], key=worth)
