"""Recursion through calls that the code does not spell out."""

from dataclasses import dataclass, field, replace


class A:
    #@ ensures result == 1
    @property
    def value(self) -> int:  # expect: not-proved; why: it never returns
        return a_value(self)


#@ ensures result == 1
def a_value(a: A) -> int:  # expect: not-proved; why: it never returns
    return a.value


class B:
    #@ ensures result
    def __bool__(self) -> bool:  # expect: not-proved; why: it never returns
        return b_truth(self)


#@ ensures result
def b_truth(b: B) -> bool:  # expect: not-proved; why: it never returns
    return True if b else False


class C:
    #@ ensures result == 1
    def __len__(self) -> int:  # expect: not-proved; why: it never returns
        return c_truth(self)


#@ ensures result == 1
def c_truth(c: C) -> int:  # expect: not-proved; why: it never returns
    return 1 if any([c]) else 0


class D:
    #@ ensures result
    def __eq__(self, other: object) -> bool:  # expect: not-proved; why: it never returns
        return d_found(self)


#@ ensures result
def d_found(d: D) -> bool:  # expect: not-proved; why: it never returns
    return [d].count(D()) == 1


class E:
    #@ ensures result == "e"
    def __repr__(self) -> str:  # expect: not-proved; why: it never returns
        return e_text(self)


#@ ensures result == "e"
def e_text(e: E) -> str:  # expect: not-proved; why: it never returns
    print(e)
    return "e"


#@ ensures result == 1
def f_make() -> int:  # expect: not-proved; why: it never returns
    return F().n * 0 + 1


@dataclass
class F:
    n: int = field(default_factory=f_make)


@dataclass
class G:
    n: int

    #@ ensures self.n == self.n
    def __post_init__(self) -> None:  # expect: not-proved; why: it never returns
        g_copy(self)


#@ ensures result == 1
def g_copy(g: G) -> int:  # expect: not-proved; why: it never returns
    replace(g, n=1)
    return 1


class H:
    #@ ensures result == 1
    def __enter__(self) -> int:  # expect: not-proved; why: it never returns
        return h_use(self)

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        pass


#@ ensures result == 1
def h_use(h: H) -> int:  # expect: not-proved; why: it never returns
    with h:
        return 1


class J:
    #@ ensures result == 1
    def __radd__(self, other: int) -> int:  # expect: not-proved; why: it never returns
        return j_add(self)


#@ ensures result == 1
def j_add(j: J) -> int:  # expect: not-proved; why: it never returns
    n = 1
    n += j
    return n


class K:
    #@ ensures result
    def __gt__(self, other: "K") -> bool:  # expect: not-proved; why: it never returns
        return k_least(self)


#@ ensures result
def k_least(k: K) -> bool:  # expect: not-proved; why: it never returns
    min(k, k)
    return True


class L:
    #@ ensures result == 1
    @property
    def size(self) -> int:  # expect: not-proved; why: it never returns
        return l_match(self)


#@ ensures result == 1
def l_match(thing: L) -> int:  # expect: not-proved; why: it never returns
    match thing:
        case L(size=n):
            return n
    return 1


class M(Exception):
    #@ ensures True
    def __init__(self) -> None:  # expect: not-proved; why: it never returns
        m_raise()


#@ ensures result == 1
def m_raise() -> int:  # expect: not-proved; why: it never returns
    try:
        raise M
    except M:
        return 1


class N:
    #@ ensures True
    def __init__(self) -> None:  # expect: not-proved; why: it never returns
        N.make()

    #@ ensures result == 1
    @classmethod
    def make(cls) -> int:  # expect: not-proved; why: it never returns
        cls()
        return 1


#@ ensures result == 1
def by_local_name(n: int) -> int:  # expect: not-proved; why: it never returns
    again = by_local_name
    return again(n)


#@ ensures result == 1
def by_table(n: int) -> int:  # expect: not-proved; why: it never returns
    return TABLE[0](n)


TABLE = (by_table,)


#@ ensures result == 1
def by_lambda(n: int) -> int:  # expect: not-proved; why: it never returns
    again = lambda: by_lambda(n)
    return again()


#@ ensures n != n
def by_proof(n: int) -> None:  # expect: not-proved; witness: by_proof(0)
    #@ proof by_proof(n)
    pass


#@ ensures n != n
def by_proof_one(n: int) -> None:  # expect: not-proved; witness: by_proof_one(0)
    #@ proof by_proof_two(n)
    pass


#@ ensures n != n
def by_proof_two(n: int) -> None:  # expect: not-proved; witness: by_proof_two(0)
    #@ proof by_proof_one(n)
    pass


class P:
    @property
    def n(self) -> int:
        return 0

    #@ ensures True
    @n.setter
    def n(self, value: int) -> None:
        p_store(self)


#@ ensures result == 1
def p_store(p: P) -> int:  # expect: not-proved; why: it never returns
    for p.n in [1]:
        pass
    return 1


class Q:
    #@ ensures result
    def __eq__(self, other: object) -> bool:  # expect: not-proved; why: it never returns
        return q_match(self)


#@ ensures result
def q_match(q: Q) -> bool:  # expect: not-proved; why: it never returns
    match q:
        case 1:
            return True
    return True


class R:
    #@ ensures result
    def __eq__(self, other: object) -> bool:  # expect: not-proved; why: it never returns
        return r_nested(Holder(self), Holder(R()))


@dataclass
class Holder:
    r: R


#@ ensures result
def r_nested(a: Holder, b: Holder) -> bool:  # expect: not-proved; why: it never returns
    return a != b or True


class S:
    #@ ensures result == 1
    def __abs__(self) -> int:  # expect: not-proved; why: it never returns
        return s_abs(self)


#@ ensures result == 1
def s_abs(s: S) -> int:  # expect: not-proved; why: it never returns
    size = abs
    return size(s)


class Maker:
    #@ ensures True
    def __init__(self) -> None:  # expect: not-proved; why: it never returns
        t_make()


def t_class() -> object:
    return Maker


#@ ensures result == 1
def t_make() -> int:  # expect: not-proved; why: it never returns
    t_class()()
    return 1


def u_pick() -> object:
    return u_call


#@ ensures result == 1
def u_call() -> int:  # expect: not-proved; why: it never returns
    return u_pick()()
