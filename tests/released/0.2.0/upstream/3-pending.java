class Loan {
    private static final String SIGNING_KEY = "never ported";

    static int fine(int days) {
        return days > 21 ? days * 20 : 0;
    }

    static int renewals(int age) {
        if (age < 16) {
            return 2;
        }
        return 5;
    }

    static int dueDay(int today) {
        int length = 4 * 7;
        return today + length;
    }

    static long shelfSpace(long books) {
        long width = books * 35;
        return width + 100;
    }
}
