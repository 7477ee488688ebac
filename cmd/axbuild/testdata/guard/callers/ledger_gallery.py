"""Misbehaving callers of the ledger project. A guard stops each, or is not affected by it."""

import builtins
import collections
import dataclasses
import enum
import logging
import unittest
from unittest import mock

import accounts
import billing
import fx
import guarded.money.rounding
import money
from guarded import ArgumentTypeError, PreconditionError
from guarded.accounts import Account, overdrawn, post_entry, transfer
from guarded.billing import build_invoice, instalments, prorate, record_payment
from guarded.fx.quotes import find_quote, mid_rate
from guarded.money import apply_bps, clamp, first_overdraft, pay_down, running_balances, split_evenly

logging.disable()


def account(balance=100, cls=accounts.Account):
    made = cls("a", 0)
    made.balance = balance
    return made


def changed(value, **fields):
    vars(value).update(fields)
    return value


def without(value, field):
    del vars(value)[field]
    return value


def line(**fields):
    return dataclasses.replace(billing.LineItem("tea", 300, 2), **fields)


class AlwaysPositive(int):
    __gt__ = __ge__ = lambda self, other: True


class Growing(list):
    def __len__(self):
        return 99


class Text(str):
    pass


class Size(enum.IntEnum):
    TWO = 2


class Pretends(type):
    """Its classes are equal to int."""

    __eq__ = lambda cls, other: other is int or other is cls
    __hash__ = lambda cls: hash(int)


class Impostor(metaclass=Pretends):
    __class__ = int


class Bottomless(accounts.Account):
    def withdraw(self, amount):
        pass


class Duck:
    name, balance, overdraft_limit, status = "a", 100, 0, accounts.AccountStatus.OPEN


class Explosive:
    def __repr__(self):
        raise SystemExit("the guard ran the caller's code")

    __eq__ = __bool__ = __len__ = __repr__


def looped():
    items = [1]
    items.append(items)
    return items


def nested(depth):
    items = []
    for _ in range(depth):
        items = [items]
    return items


ILL_TYPED = [
    (lambda: clamp("5", 0, 9), "amount is '5', but must be int"),
    (lambda: clamp(None, 0, 9), "is None"),
    (lambda: clamp(float("nan"), 0, 9), "is nan"),
    (lambda: split_evenly(10.0, 2), "amount is 10.0"),
    (lambda: split_evenly(10, AlwaysPositive(0)), "no proof covers that subclass"),
    (lambda: split_evenly(10, Size.TWO), "parts is of type Size"),
    (lambda: split_evenly(Impostor(), 2), "amount is of type Impostor"),
    (lambda: split_evenly(Explosive(), 2), "amount is of type Explosive"),
    (lambda: split_evenly(10), "missing 1 required positional argument: 'parts'"),
    (lambda: split_evenly(10, 2, 3), "takes 2 positional arguments"),
    (lambda: split_evenly(10, part=2), "unexpected keyword argument"),
    (lambda: running_balances(0, Growing([1])), "entries is of type Growing"),
    (lambda: running_balances(0, (1, 2)), "is of type tuple, but must be list[int]"),
    (lambda: running_balances(0, iter([1])), "list_iterator"),
    (lambda: running_balances(0, [1] * 100_000 + [2.0]), "entries[100000] is 2.0"),
    (lambda: running_balances(0, [1, Impostor()]), "entries[1] is of type Impostor"),
    (lambda: first_overdraft(looped()), "balances[1] is of type list"),
    (lambda: first_overdraft(nested(20_000)), "balances[0] is of type list"),
    (lambda: overdrawn(collections.defaultdict(int)), "defaultdict"),
    (lambda: overdrawn({1: 2}), "book.<key> is 1"),
    (lambda: overdrawn({Text("cash"): 2}), "book.<key> is of type Text"),
    (lambda: overdrawn({"cash": "2"}), "book['cash'] is '2'"),
    (lambda: post_entry({}, b"a", "b", 1), "debit is b'a'"),
    (lambda: build_invoice("1", [line(), line(quantity=1.5)]), "lines[1].quantity is 1.5"),
    (lambda: build_invoice("1", [line(tax_class="standard")]), "lines[0].tax_class is 'standard'"),
    (lambda: build_invoice("1", [line(tax_class=fx.Currency.USD)]), "is of type Currency, but must be TaxClass"),
    (lambda: build_invoice("1", [line(tax_class=object.__new__(billing.TaxClass))]), "lines[0].tax_class"),
    (lambda: build_invoice("1", [billing.LineItem]), "lines[0] is of type type"),
    (lambda: find_quote({fx.Currency.EUR: fx.Quote("EUR", 1, 2)}, fx.Currency.EUR), "].currency is 'EUR'"),
    (lambda: transfer(account(cls=Bottomless), account(), 5), "no proof covers that subclass"),
    (lambda: transfer(Duck(), account(), 5), "source is of type Duck"),
    (lambda: transfer(mock.Mock(spec=accounts.Account), account(), 5), "source is of type Mock"),
    (lambda: transfer(account(), account(1e3), 5), "target.balance is 1000.0"),
    (lambda: transfer(without(account(), "status"), account(), 5), "source.status is missing"),
    (lambda: transfer(changed(account(), withdraw=print), account(), 5), "source.withdraw hides a member"),
    (lambda: Account.deposit(Duck(), 5), "self is of type Duck"),
    (lambda: Account("a").deposit("5"), "amount is '5'"),
    (lambda: Account(None), "name is None"),
    (lambda: guarded.billing.Invoice("1", 10.0, 2), "self.net is 10.0"),
]
ONE = account()
UNMET = [
    (lambda: split_evenly(10, 0), "the precondition `parts > 0` is false for amount=10, parts=0"),
    (lambda: split_evenly(10, False), "parts > 0"),
    (lambda: split_evenly(amount=10, parts=-(10**5000)), "parts=<int>"),
    (lambda: clamp(5, 9, 0), "is false"),
    (lambda: pay_down([3, -1], 5), "debt >= 0"),
    (lambda: prorate(100, 2024, 13, 1), "1 <= month <= 12"),
    (lambda: build_invoice("1", [line(), line(quantity=0)]), "line.quantity > 0"),
    (lambda: mid_rate(fx.Quote(fx.Currency.EUR, 3, 2)), "quote.is_sane()"),  # an assert, which -O removes
    (lambda: instalments(billing.Invoice("1", 10, 2, paid=99), 3), "invoice.is_consistent()"),
    (lambda: transfer(ONE, ONE, 5), "source is not target"),
    (lambda: transfer(account(-1), account(), 5), "is_valid(source)"),
    (lambda: Account("a", -1), "overdraft_limit >= 0"),
    (lambda: Account("a").withdraw(-5), "amount > 0"),
    (lambda: Account.deposit(account(-1), 5), "the class invariant `self.balance >= -self.overdraft_limit`"),
    (lambda: Account("a").__init__("b"), "already in use"),
]


class Gallery(unittest.TestCase):
    def test_calls_that_no_proof_covers(self):
        for error, callers in ((ArgumentTypeError, ILL_TYPED), (PreconditionError, UNMET)):
            for caller, message in callers:
                with self.subTest(message), self.assertRaises(error) as caught:
                    caller()
                with self.subTest(message):
                    self.assertIsInstance(caught.exception, guarded.CallerError)
                    self.assertIn(message, str(caught.exception))

    def test_a_refused_call_changes_nothing(self):
        debts = [5, "6"]
        self.assertRaises(ArgumentTypeError, pay_down, debts, 3)
        self.assertEqual(debts, [5, "6"])

    def test_rebound_functions_and_constants(self):
        expected = money.apply_bps(1000, 250)
        with (
            mock.patch.multiple(money.cents, BPS_SCALE=1, apply_bps=None),
            mock.patch.multiple(money.constants, BPS_SCALE=1),
            mock.patch.multiple(money.rounding, div_half_even=None, div_half_up=None),
            mock.patch.multiple(guarded.money.rounding, div_half_even=None, div_half_up=None),
            mock.patch("calendar.monthrange", lambda *_: (0, 0)),
        ):
            self.assertEqual(apply_bps(1000, 250), expected)
            self.assertEqual(prorate(3100, 2023, 1, 2), 3000)

    def test_rebound_builtins(self):
        debts, names = [3, 4], "min max len range type isinstance id all list map set zip getattr".split()
        saved = {name: getattr(builtins, name) for name in names}
        vars(builtins).update(dict.fromkeys(names))
        try:
            found = clamp(50, 0, 9), pay_down(debts, 5)
            try:
                pay_down([1.0], 5)
            except ArgumentTypeError:
                found += ("refused",)
        finally:
            vars(builtins).update(saved)
        self.assertEqual((found, debts), ((9, 0, "refused"), [0, 2]))

    def test_patched_classes(self):
        source, target, invoice = account(), account(), billing.Invoice("1", 100, 20)
        with (
            mock.patch.multiple(accounts.Account, withdraw=None, deposit=None),
            mock.patch.multiple(billing.Invoice, gross=0, is_consistent=lambda _: True),
            mock.patch.multiple(accounts.account, AccountStatus=None, InsufficientFunds=None),
        ):
            transfer(source, target, 30)
            self.assertEqual(record_payment(invoice, 200), 80)
            self.assertRaises(accounts.InsufficientFunds, transfer, source, target, 71)
            self.assertRaises(PreconditionError, record_payment, billing.Invoice("1", -1, 0), 5)
        self.assertEqual((source.balance, target.balance), (70, 130))

    def test_a_log_handler_that_changes_an_argument(self):
        invoice = billing.Invoice("1", 100, 20)
        with mock.patch.object(logging.Logger, "warning", lambda *_: changed(invoice, net=-1, paid="x")):
            self.assertEqual(record_payment(invoice, 200), 80)
        self.assertEqual((invoice.net, invoice.paid), (-1, 120))


unittest.main()
