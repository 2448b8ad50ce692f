"""One limit for all cases, and no markers: the rules of Code Jam 2021, Median Sort."""

from engine import Problem, shapes, solver


class MedianSort(Problem):
    name = "median-sort"
    min_n, max_n, max_cases = 4, 50, 100
    cases_share_n = True
    secret_shape = shapes.Permutation()
    query_marker = answer_marker = ""
    refusal, answer_replies = "-1", ("1", "-1")

    def shared_limit(self, cases, n):
        return cases * n * n.bit_length()

    def query_limit(self, n):
        return 30_000

    def is_answer(self, line, asked):
        return line.remaining > 3

    def read_query(self, n, line):
        return line.distinct(3, 1, n)

    def reply(self, secret, query):
        return sorted(query, key=secret.index)[1]

    def is_correct(self, secret, answer):
        return answer in (secret, secret[::-1])


@solver(
    "median-sort", "insertion", summary="Insert each item by binary search.", bound="N log N", proved=True
)
def insertion(n, rng):
    order = [1, 2]
    for new in range(3, n + 1):
        low, high = 0, len(order)
        while low < high:
            left = min((low + high) // 2, len(order) - 2)
            median = yield order[left], order[left + 1], new
            if median == new:
                low = high = left + 1
            elif median == order[left]:
                high = left
            else:
                low = left + 2
        order.insert(low, new)
    return order
