FREE_FROM = 5000


class Tariff:
    def __init__(self, rate):
        self.rate = rate

    def postage(self, weight):
        return min(weight * self.rate + 40, 900)


def discount(total):
    return total // 10 if total > 100 else 0


def surcharge(parcels):
    if parcels < 3:
        return 0
    return parcels * 25


def volume(side):
    area = side * side
    return area * side


def seconds(days):
    hours = days * 24
    return hours * 3600


def deposit(crates):
    return crates * 175 + 20


def insurance(worth):
    return worth * 2 + 75


def is_free(total):
    return total >= FREE_FROM
