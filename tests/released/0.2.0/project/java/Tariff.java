package shop;

public class Tariff {
    static final int FREE_FROM = 5000;

    private int rate;

    Tariff(int rate) {
        this.rate = rate;
    }

    int postage(int weight) {
        int fee = weight * rate + 40;
        return Math.min(fee, 900);
    }

    static int discount(int total) {
        return total > 200 ? total / 10 : 0;
    }

    static int surcharge(int parcels) {
        if (parcels < 3) {
            return 0;
        }
        return parcels * 30;
    }

    static long volume(long side) {
        float area = side * side;
        return area * side;
    }

    static long seconds(long days) {
        float hours = days * 24;
        return hours * 3600;
    }

    static int deposit(int crates) {
        return crates * 150 + 20;
    }

    static int insurance(int worth) {
        return worth * 2 + 75;
    }

    static boolean isFree(int total) {
        return total >= FREE_FROM;
    }
}
