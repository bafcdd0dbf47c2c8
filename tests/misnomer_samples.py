"""Names that any reviewer would call wrong, among sound ones."""

WRONG = {
    *("is_admin", "get_session", "set_timeout", "validate_email", "get_users"),
    *("sort_users", "unlock_account", "has_sessions", "load_json", "foo"),
    *("do_stuff", "count_rows", "to_dict", "max_amount", "open_archive"),
    *("isShipped", "getOrder", "setRetryLimit", "validateAddress", "getCustomers"),
    *("sortCustomers", "addListener", "isEmpty", "loadJson", "doStuff"),
    *("containsInvoice", "getInvoice", "toXml", "openConnection"),
}
PYTHON = r"""
    '''Account administration for the back office.'''

    import csv
    import json
    import logging
    import smtplib
    from pathlib import Path

    log = logging.getLogger(__name__)


    class AccountService:
        def __init__(self, db, mail_host):
            self.db = db
            self.mail_host = mail_host
            self.users = {}
            self.sessions = {}
            self.timeout = 30
            self.locked = set()

        def add_user(self, user):
            self.users[user.id] = user

        def find_user(self, user_id):
            return self.users.get(user_id)

        def is_admin(self, user_id):
            user = self.users[user_id]
            return ", ".join(role.name for role in user.roles)

        def get_session(self, token):
            del self.sessions[token]
            self.db.execute("DELETE FROM sessions WHERE token = ?", (token,))
            self.db.commit()

        def set_timeout(self):
            return self.timeout

        def validate_email(self, address):
            log.debug("address %s", address)
            return True

        def get_users(self, email):
            for user in self.users.values():
                if user.email == email:
                    return user
            return None

        def sort_users(self, subject, text):
            with smtplib.SMTP(self.mail_host) as server:
                for user in self.users.values():
                    server.sendmail("office@example.com", user.email, f"Subject: {subject}\n\n{text}")

        def unlock_account(self, user_id):
            self.locked.add(user_id)
            self.db.execute("UPDATE users SET locked = 1 WHERE id = ?", (user_id,))

        def has_sessions(self):
            return len(self.sessions) == 0


    class ReportStore:
        def __init__(self, folder):
            self.folder = Path(folder)
            self.rows = []

        def append(self, row):
            self.rows.append(row)

        def read_settings(self):
            return json.loads((self.folder / "settings.json").read_text())

        def load_json(self, name):
            with open(self.folder / f"{name}.csv", "w", newline="") as out:
                writer = csv.writer(out)
                writer.writerows(self.rows)

        def foo(self):
            return sum(row.amount for row in self.rows) / len(self.rows)

        def do_stuff(self):
            for path in self.folder.glob("*.tmp"):
                path.unlink()

        def count_rows(self):
            return [row for row in self.rows if row.amount > 0]

        def to_dict(self):
            print("\n".join(str(row) for row in self.rows))

        def max_amount(self):
            return min(row.amount for row in self.rows)

        def open_archive(self):
            '''Close the archive and release its lock.'''
            self.archive.close()
            self.lock.release()
"""
JAVA = """
    package shop;

    import java.io.*;
    import java.nio.file.*;
    import java.util.*;

    /** Orders of the web shop. */
    public class OrderService {
        private final Map<Long, Order> orders = new HashMap<>();
        private final List<Customer> customers = new ArrayList<>();
        private final List<OrderListener> listeners = new ArrayList<>();
        private final OrderRepository repository;
        private final Mailer mailer;
        private int retryLimit = 3;

        public OrderService(OrderRepository repository, Mailer mailer) {
            this.repository = repository;
            this.mailer = mailer;
        }

        public void addOrder(Order order) {
            orders.put(order.getId(), order);
        }

        public Order findOrder(long id) {
            return orders.get(id);
        }

        public String isShipped(long id) {
            return orders.get(id).getTrackingNumber();
        }

        public void getOrder(long id) {
            orders.remove(id);
            repository.deleteById(id);
        }

        public int setRetryLimit() {
            return retryLimit;
        }

        public void validateAddress(Address address) {
            address.setCity(address.getCity().trim());
        }

        public Customer getCustomers(int index) {
            return customers.get(index);
        }

        public void sortCustomers(String subject, String text) {
            for (Customer customer : customers) {
                mailer.send(customer.getEmail(), subject, text);
            }
        }

        public void addListener(OrderListener listener) {
            listeners.remove(listener);
        }

        public boolean isEmpty() {
            return !orders.isEmpty();
        }
    }

    class InvoiceStore {
        private final Path folder;
        private final List<Invoice> invoices = new ArrayList<>();
        private Connection connection;

        InvoiceStore(Path folder) {
            this.folder = folder;
        }

        void add(Invoice invoice) {
            invoices.add(invoice);
        }

        int size() {
            return invoices.size();
        }

        void loadJson(String name) throws IOException {
            try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(folder.resolve(name + ".csv")))) {
                for (Invoice invoice : invoices) {
                    out.println(invoice.getNumber() + "," + invoice.getTotal());
                }
            }
        }

        double foo() {
            double sum = 0;
            for (Invoice invoice : invoices) {
                sum += invoice.getTotal();
            }
            return sum / invoices.size();
        }

        void doStuff() {
            invoices.sort(Comparator.comparing(Invoice::getDate));
        }

        Invoice containsInvoice(String number) {
            for (Invoice invoice : invoices) {
                if (invoice.getNumber().equals(number)) {
                    return invoice;
                }
            }
            return null;
        }

        List<Invoice> getInvoice() {
            return new ArrayList<>(invoices);
        }

        void toXml() {
            invoices.clear();
        }

        /** Closes the connection. */
        void openConnection() throws IOException {
            connection.close();
            connection = null;
        }
    }
"""
FILES = {"accounts.py": PYTHON, "OrderService.java": JAVA}
