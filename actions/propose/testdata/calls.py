LIMIT = 100


class Account:
    #@ requires balance >= 0
    #@ ensures self.balance == balance
    #@ ensures self.history == []
    def __init__(self, balance: int) -> None:
        if balance < 0:
            raise ValueError("overdrawn")
        self.balance = balance
        self.history: list[int] = []

    #@ requires amount > 0
    #@ requires amount <= self.balance
    #@ ensures result == old(self.balance) - amount
    #@ ensures self.balance == old(self.balance) - amount
    #@ ensures len(self.history) == old(len(self.history)) + 1
    #@ ensures amount in self.history
    def withdraw(self, amount: int) -> int:
        if amount <= 0 or amount > self.balance:
            raise ValueError("bad amount")
        self.balance -= amount
        self.history.append(amount)
        return self.balance

    #@ requires len(self.history) > 0
    #@ ensures result == self.history[-1]
    @property
    def latest(self) -> int:
        return self.history[-1]


#@ requires b != 0
#@ ensures result == a // b
def quotient(a: int, b: int) -> int:
    return a // b


#@ requires pages != -1
#@ ensures result == quotient(items, pages + 1)
def per_page(items: int, pages: int) -> int:
    return quotient(items, pages + 1)


# @ requires 0 <= n <= LIMIT
# @ ensures result >= 0
def headroom(n: int) -> int:
    return LIMIT - n


#@ requires 0 <= 2 * used <= LIMIT
#@ ensures result >= 1
def spare(used: int) -> int:
    return headroom(2 * used) + 1


# @ ensures result >= 0
#@ requires b != 0
def has_a_contract(a: int, b: int) -> int:
    return abs(a // b)


# @ ensures result > 0
def wrong(n: int) -> int:
    return n


def trusts_wrong(n: int) -> int:
    return wrong(n)


#@ requires amount > 0
#@ requires amount <= account.balance
#@ ensures account.balance == old(account.balance) - amount
def pay(account: Account, amount: int) -> None:
    account.withdraw(amount)


#@ ensures result == n
def documented(n: int) -> int:
    """Raises:
        ValueError: if n is negative.
    """
    if n < 0:
        raise ValueError
    return n
