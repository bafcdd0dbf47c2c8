class Loan {
    private static final String SIGNING_KEY = "never ported";

    static int fine(int days) {
        return days > 14 ? days * 20 : 0;
    }

    static int renewals(int age) {
        if (age < 18) {
            return 2;
        }
        return 5;
    }

    static int dueDay(int today) {
        int weeks = 4;
        return today + weeks * 7;
    }

    static long shelfSpace(long books) {
        long width = books * 35;
        return width + 100;
    }
}
