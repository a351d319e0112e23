"""Loops over lists, renamed parameters, a helper, a constant and prints."""

NOTHING = 0


def largest(values):
    best = values[0]
    for value in values:
        if value > best:
            best = value
    return best


def td_update(v, g, lr):
    return (1 - lr) * v + lr * g


def q_learning_target(r, row, discount, done):
    print("row:", row)
    if done:
        return r + NOTHING
    return r + discount * largest(list(row))


def sarsa_target(r, row, a, discount, done):
    return r + discount * list(row)[a] * (1 - done)


def epsilon_greedy_probs(row, eps):
    top = largest(list(row))
    winners = [a for a in range(len(row)) if row[a] == top]
    probs = [eps / len(row)] * len(row)
    for a in winners:
        probs[a] += (1 - eps) / len(winners)
    return probs


def policy_weighted_value(row, pi):
    total = 0
    for value, p in zip(row, pi, strict=True):
        total += value * p
    return total


def expected_sarsa_target(r, row, pi, discount, done):
    return r if done else r + discount * policy_weighted_value(row, pi)
