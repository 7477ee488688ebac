"""Callers of the guards of `shop`, which were built with --postconditions."""

import collections
import datetime
import inspect
import pickle
import threading
import unittest
from unittest import mock

import guarded.shop
import sensor
from guarded import ArgumentTypeError, CalleeError, NotProvedError, PreconditionError
from guarded.shop import classes as C
from guarded.shop import state as S
from guarded.shop import values as V
from shop import classes, state, values
from shop.values import Node, Point, Span


class Callers(unittest.TestCase):
    def refused(self, message, function, *arguments, error=ArgumentTypeError):
        with self.assertRaises(error) as caught:
            function(*arguments)
        self.assertIn(message, str(caught.exception))

    def test_types(self):
        self.assertEqual(V.deep({"a": [(1, None), (True, 2.0)]}), 1)
        self.refused("table['a'][1][1] is 2, but must be", V.deep, {"a": [(1, None), (1, 2)]})
        self.refused("table['a'][0] has 1 items", V.deep, {"a": [(1,)]})
        self.refused("is of type Span", V.deep, {"a": [Span(1, 2)]})
        self.assertEqual((V.either([1]), V.either(["a", "b"], 1)), (1, 2))
        self.refused("items is of type list", V.either, [1, "a"])
        self.refused("mode is True", V.either, [], True)

    def test_records(self):
        made = V.label({"name": "a", "tags": ["x"]}, Span(1, 4))
        self.assertEqual((type(made), made), (Span, (1, 4)))
        self.refused("row['tags'][0] is 1", V.label, {"name": "a", "tags": [1]}, made)
        self.refused("row['tags'] is missing", V.label, {"name": "a"}, made)
        self.refused("the key 'x'", V.label, {"name": "a", "tags": [], "x": 1}, made)
        self.refused("span is of type tuple", V.label, {"name": "a", "tags": []}, (1, 4))
        self.refused("span.end is None", V.label, {"name": "a", "tags": []}, Span(1, None))
        self.assertEqual(V.Span(2).length(), 7)
        self.refused("self.start <= self.end", V.Span(10).length, error=PreconditionError)

    def test_types_with_no_model(self):
        self.assertEqual((V.narrow(Point(3, 4)), V.narrow(object())), (3, 0))
        self.refused("value.x is 'a'", V.narrow, Point("a", 4))
        self.refused("subclass", V.narrow, type("Other", (Point,), {})(1, 2))
        self.refused("value[0]", V.narrow, [collections.OrderedDict()])
        knot = ([], frozenset({Point(1, 2)}))
        knot[0].append((knot,))
        for value in (knot, object(), collections.OrderedDict(), Point, classes.Unit.KG, {Point(1, 2): [knot]}):
            self.assertIs(V.identity(value), value)
        self.assertTrue(V.is_set(datetime.date.today(), range(3)))
        self.refused("day is 'today'", V.is_set, "today", [])
        self.refused("sizes[0] is 'a'", V.is_set, None, ["a"])

    def test_aliasing(self):
        shared, rows = [], [[1], [2]]
        self.assertEqual((V.same(shared, shared), V.same([], [])), (True, False))
        self.assertEqual((V.grow(shared, shared), shared), (1, [1]))
        self.assertIs(V.first(rows), rows[0])

    def test_constants_keep_their_identity(self):
        self.assertEqual((V.is_origin(), V.is_origin(values.ORIGIN), V.is_origin(Point(0, 0))), (True, True, False))
        self.assertIs(V.corner(False), values.ORIGIN)
        self.assertIs(V.corner(True), values.FAR)

    def test_a_loop_over_a_dict_that_the_call_changes(self):
        counts = {"a": 1, "b": 2, "c": 3}
        del counts["a"]
        for key in counts:
            V.bump(counts, key)
        self.assertEqual(counts, {"b": 3, "c": 4})

    def test_what_a_method_makes_is_guarded(self):
        self.refused("by >= 0", C.Range(1, 2).widened(1).widened, -1, error=PreconditionError)
        self.assertIs(type(C.Range.widened(classes.Range(1, 2), 1)), classes.Range)

    def test_long_chains_and_cycles(self):
        head = last = Node(0)
        for i in range(5000):
            head = Node(i, head)
        last.next, second = head, head.next
        made = V.prepend(head, 7)
        self.assertTrue(type(made) is Node and made.next is head)
        self.assertTrue(V.cut(head) is second and head.next is None)
        last.value = None
        self.refused(".next....next", V.cut, second)

    def test_signatures(self):
        self.assertEqual(V.signature(1), (9, Point(0, 0)))
        at = Point(1, 1)
        self.assertEqual(V.signature(1, 2, 3, 4, at=at, scale=2.0), (3, at))
        self.assertEqual(V.signature(1, high=1)[0], 0)
        self.refused("rest[1] is '4'", V.signature, 1, 2, 3, "4")
        self.refused("low=11, high=10", V.signature, 11, error=PreconditionError)
        self.assertEqual(str(inspect.signature(V.signature)), "(low, /, high=10, *rest, at=Point(x=0, y=0), scale=1)")

    def test_asserts(self):
        stack = [1, 2]
        V.drop(stack)
        self.assertEqual(stack, [1])
        self.refused("raises AssertionError", V.even, 3, error=PreconditionError)

    def test_only_what_is_proved(self):
        self.refused("its verdict is `refuted`", getattr, V, "wrong", error=NotProvedError)
        self.refused("its verdict is `conditional`", getattr, guarded.shop, "leans", error=NotProvedError)
        self.refused("no guard for `bare`", getattr, V, "bare", error=NotProvedError)
        self.refused("its verdict is `refuted`", C.Tank(1).spill, error=NotProvedError)
        self.assertIs(guarded.shop.grow, V.grow)

    def test_variables(self):
        with mock.patch.dict(values.RATES, low=0):
            self.assertEqual(V.low_rate(), 5)
        state.issued = 10
        threads = [threading.Thread(target=lambda: [S.issue("a") for _ in range(20)]) for _ in range(4)]
        [thread.start() for thread in threads], [thread.join() for thread in threads]
        self.assertEqual((S.issue("b"), state.issued, len(state.seen)), (91, 91, 81))
        state.issued = -1
        self.refused("issued >= 0", S.issue, "a", error=PreconditionError)
        state.seen.append(1)
        self.refused("seen[81] is 1", S.issue, "a")
        self.assertIs(S.sizes(), state.SIZES)
        state.SIZES.append("x")
        self.refused("SIZES[2] is 'x'", S.sizes)
        classes.Tank.notes.append("a")
        self.assertEqual(C.Tank().note_count(), 1)

    def test_a_false_axiom_blames_the_callee(self):
        sensor.readings[:] = [-1, 3]
        self.assertEqual(S.level(), 3)
        self.refused("the postcondition `result >= 0` is false", S.level, error=CalleeError)
        self.refused("allows this IndexError", S.level, error=CalleeError)

    def test_methods(self):
        tank = C.Tank.full()
        self.assertTrue(isinstance(tank, classes.Tank) and isinstance(classes.Tank(), C.Tank))
        tank.level -= 3
        self.assertEqual((tank.level, tank.share(5)), (7, 2))
        self.refused("value <= 10", setattr, tank, "level", 11, error=PreconditionError)
        self.refused("n > 0", C.Tank.share, 0, error=PreconditionError)
        self.assertEqual(type(pickle.loads(pickle.dumps(tank))), C.Tank)
        tank.LIMIT = 99
        self.refused("self.LIMIT hides a member", tank.take, 1)

    def test_exceptions(self):
        tank = classes.Tank(5)
        with self.assertRaises(classes.Empty) as caught:
            C.Tank.take(tank, 2)
        error = caught.exception
        self.assertEqual((str(error), error.wanted, error.__cause__.args), ("none left", 2, (classes.Unit.KG,)))
        self.assertEqual(tank.level, 4)

    def test_inheritance(self):
        self.assertTrue(issubclass(C.Tithe, C.Fee) and not issubclass(int, classes.Fee))
        self.assertEqual((C.gross(classes.Tithe(), 50), C.Tithe().on(total=50)), (55, 5))
        self.refused("amount >= 0", C.Tithe().on, -1, error=PreconditionError)

    def test_abstract_containers(self):
        self.assertEqual((V.first_x([Point(1, 2)]), V.first_x((Point(3, 4),))), (1, 3))
        self.refused("points[0] is 1, but must be", V.first_x, [1])
        self.refused("is of type UserList", V.first_x, collections.UserList([1]))

    def test_extra_keywords(self):
        self.assertEqual(V.how_many(a=1, b=2), 2)
        self.refused("counts['a'] is 'x', but must be int", lambda: V.how_many(a="x"))

    def test_field_with_no_type(self):
        self.assertEqual(V.Scratch(3).held, [3])

    def test_dataclasses(self):
        self.assertTrue(C.Range(1, 3) == classes.Range(1, 3) == C.Range(1, 3) != classes.Range(1, 4))
        self.assertEqual(repr(C.Range(1, 3)), "Range(low=1, high=3, marks=[])")
        self.refused("class invariant", C.Range, 3, 1, error=PreconditionError)
        self.refused("class invariant", C.Range.width, classes.Range(3, 1), error=PreconditionError)

    def test_models(self):
        order = C.order_of(2)
        self.assertEqual(order, classes.Order(items=[classes.Item(count=2, unit=classes.Unit.LB)]))
        C.Order.pay(order, 5)
        self.assertEqual((C.paid(order), order.model_fields_set, C.each(7, order.items[0])), (5, {"items", "paid"}, 3))
        self.assertEqual(C.Order(items=order.items, paid=5), order)
        self.refused("amount > 0", C.Order.model_validate({"items": []}).pay, 0, error=PreconditionError)
        self.refused("item.count breaks its constraint", C.each, 7, classes.Item.model_construct(count=0))
        order.paid = -1
        self.refused("is_valid(order)", C.paid, order, error=PreconditionError)


unittest.main()
