def fine(days):
    return days * 20 if days > 14 else 0


def renewals(age):
    if age < 18:
        return 2
    return 5


def due_day(today):
    weeks = 4
    return today + weeks * 7


def shelf_space(books):
    width = books * 35
    return width + 100
