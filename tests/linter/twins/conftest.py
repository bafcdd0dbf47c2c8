import pytest

JAVA = """
package shop;

import java.util.ArrayList;
import java.util.List;

/** Stock that is sold oldest batch first. */
public class Inventory {
    static final int REORDER_LEVEL = 20;
    static final double BULK_DISCOUNT = 0.85;

    private final List<Batch> batches = new ArrayList<>();
    private int reserved = 0;

    public void receive(String supplier, int quantity, int expiryDay) {
        if (quantity <= 0) {
            throw new IllegalArgumentException("quantity must be positive");
        }
        int position = 0;
        while (position < batches.size() && batches.get(position).expiryDay <= expiryDay) {
            position++;
        }
        batches.add(position, new Batch(supplier, quantity, expiryDay));
    }

    public int availableUnits(int today) {
        int total = 0;
        for (Batch batch : batches) {
            if (batch.expiryDay > today) {
                total += batch.quantity;
            }
        }
        return total - reserved;
    }

    public boolean reserve(int quantity, int today) {
        if (availableUnits(today) < quantity) {
            return false;
        }
        reserved += quantity;
        return true;
    }

    public boolean needsReorder(int today) {
        return availableUnits(today) < REORDER_LEVEL;
    }

    public double quotePrice(int quantity, double unitPrice) {
        double price = quantity * unitPrice;
        if (quantity >= 100) {
            price = price * BULK_DISCOUNT;
        }
        return roundToCents(price);
    }

    private static double roundToCents(double amount) {
        return Math.floor(amount * 100 + 0.5) / 100;
    }

    public int discardExpired(int today) {
        int wasted = 0;
        while (!batches.isEmpty() && batches.get(0).expiryDay <= today) {
            wasted += batches.remove(0).quantity;
        }
        return wasted;
    }

    @Override
    public int hashCode() {
        return 31 * batches.hashCode();
    }
}
"""

PYTHON = '''
"""Stock that is sold oldest batch first."""

import math

REORDER_LEVEL = 20


class Inventory:
    BULK_DISCOUNT = 0.85

    def __init__(self):
        self.batches = []
        self.reserved = 0

    def receive(self, supplier, quantity, expiry_day):
        if quantity <= 0:
            raise ValueError("quantity must be positive")
        position = 0
        while position < len(self.batches) and self.batches[position].expiry_day <= expiry_day:
            position += 1
        self.batches.insert(position, Batch(supplier, quantity, expiry_day))

    def available_units(self, today):
        total = 0
        for batch in self.batches:
            if batch.expiry_day > today:
                total += batch.quantity
        return total - self.reserved

    def reserve(self, quantity, today):
        if self.available_units(today) < quantity:
            return False
        self.reserved += quantity
        return True

    def needs_reorder(self, today):
        return self.available_units(today) < REORDER_LEVEL

    def quote_price(self, quantity, unit_price):
        price = quantity * unit_price
        if quantity >= 100:
            price = price * self.BULK_DISCOUNT
        return math.floor(price * 100 + 0.5) / 100

    def discard_expired(self, today):
        wasted = 0
        while self.batches and self.batches[0].expiry_day <= today:
            wasted += self.batches.pop(0).quantity
        return wasted
'''


@pytest.fixture
def shop(workspace):
    """A project with one ported class."""
    return workspace.write({"java/Inventory.java": JAVA, "py/inventory.py": PYTHON})


@pytest.fixture
def watched(shop):
    """That project, with its pair declared. `drift()` gives each finding as (code, path, message up to the advice)."""
    assert shop.run("accept", "--pair", "java/Inventory.java", "py/inventory.py").code == 0
    shop.drift = lambda *arguments: [
        (finding["code"], finding["path"], finding["message"].partition(";")[0])
        for finding in shop.findings("--select", "CLN202,CLN203", *arguments)
    ]
    return shop
