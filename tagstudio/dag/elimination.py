"""Variable elimination over sparse tables, recording every join in the forest."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import count
from operator import itemgetter

from tagstudio.dag.forest import Budget, Forest, Hyperedge
from tagstudio.dag.tables import Rejected, Row, Table


def eliminate(tables: list[Table], forest: Forest, budget: Budget) -> None:
    """Join all the tables, which leaves the forest's goal as its last vertex. Raises Rejected."""
    holders: defaultdict[Hashable, set[int]] = defaultdict(set)
    for number, table in enumerate(tables):
        for variable in table.variables:
            holders[variable].add(number)
    _drop_unsupported(tables, holders, budget)
    live = {number: _without_settled(table) for number, table in enumerate(tables)}
    queue: list[tuple[int, int, int, int]] = []

    def queue_joins(number: int) -> None:
        """Rank the joins with earlier neighbours: least fill first, then fewest rows."""
        table = live[number]
        budget.spend(len(table.variables))
        shared: defaultdict[int, int] = defaultdict(int)
        for variable in table.variables:
            shared[min(holders[variable])] += 1
        shared.pop(number, None)
        for other, common in shared.items():
            fill = (len(table.variables) - common) * (len(live[other].variables) - common)
            heapq.heappush(queue, (fill, len(table.rows) * len(live[other].rows), other, number))

    for number in live:
        queue_joins(number)
    unused = count(len(tables))
    while queue:
        _, _, left, right = heapq.heappop(queue)
        if left in live and right in live:
            number = next(unused)
            live[number] = _join(live.pop(left), live.pop(right), forest, budget)
            for variable in live[number].variables:
                holders[variable] = holders[variable] - {left, right} | {number}
            queue_joins(number)

    # What is left shares no variable. A chain of pairs keeps n-best lists cheap.
    goal = forest.add([Hyperedge()])
    for table in live.values():
        goal = forest.add([Hyperedge((goal, table.rows[()]))])


def _drop_unsupported(
    tables: list[Table], holders: dict[Hashable, set[int]], budget: Budget
) -> None:
    """Delete rows with a state that the edge's other end lacks, until there are none."""
    allowed: dict[Hashable, set[Hashable]] = {}
    pending = dict.fromkeys(range(len(tables)))
    while pending:
        number, _ = pending.popitem()  # children first: most of what is left to learn goes up
        table = tables[number]
        budget.spend(1 + len(table.rows) // 8)
        for column, variable in enumerate(table.variables):
            if (values := allowed.get(variable)) is not None:
                table.rows = {row: v for row, v in table.rows.items() if row[column] in values}
        if not table.rows:
            raise Rejected("no rule for it agrees with the nodes around it.", table.node)
        for column, variable in enumerate(table.variables):
            if (values := {row[column] for row in table.rows}) != allowed.get(variable):
                allowed[variable] = values
                pending.update(dict.fromkeys(holders[variable] - {number}))


def _without_settled(table: Table) -> Table:
    """Leave out the variables with one value left, as they tie nothing together."""
    columns = [i for i, values in enumerate(zip(*table.rows, strict=True)) if len(set(values)) > 1]
    pick = _picker(columns)
    return Table(pick(table.variables), {pick(row): vertex for row, vertex in table.rows.items()})


def _join(left: Table, right: Table, forest: Forest, budget: Budget) -> Table:
    """Join two tables and sum out all that they share, which no other table mentions."""
    shared = list(set(left.variables) & set(right.variables))
    (left_rest, left_groups), (right_rest, right_groups) = (
        _group(table, shared) for table in (left, right)
    )
    # Paying first refuses an oversized table without building it.
    budget.spend(sum(len(rows) * len(right_groups[key]) for key, rows in left_groups.items()))
    joined: defaultdict[Row, list[Hyperedge]] = defaultdict(list)
    for key, rows in left_groups.items():
        for row, vertex in rows:
            for other_row, other_vertex in right_groups[key]:
                joined[row + other_row].append(Hyperedge((vertex, other_vertex)))
    if not joined:
        raise Rejected("each node has rules that fit, but they disagree on the shared nodes.")
    return Table(left_rest + right_rest, {row: forest.add(edges) for row, edges in joined.items()})


def _group(
    table: Table, shared: list[Hashable]
) -> tuple[Row, defaultdict[Row, list[tuple[Row, int]]]]:
    """Return the other variables, and their rows by the values of the shared ones."""
    columns = {variable: column for column, variable in enumerate(table.variables)}
    key = _picker([columns.pop(variable) for variable in shared])
    rest = _picker(list(columns.values()))
    groups = defaultdict(list)
    for row, vertex in table.rows.items():
        groups[key(row)].append((rest(row), vertex))
    return tuple(columns), groups


def _picker(columns: Sequence[int]) -> Callable[[Row], Row]:
    if len(columns) > 1:
        return itemgetter(*columns)
    return itemgetter(slice(columns[0], columns[0] + 1) if columns else slice(0))
