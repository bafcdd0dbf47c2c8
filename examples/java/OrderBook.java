import java.util.HashMap;
import java.util.Map;

public final class OrderBook {
    private final Map<Long, String> orders = new HashMap<>();

    public void addOrder(long id, String item) {
        orders.put(id, item);
    }

    public void getOrder(long id) {
        orders.remove(id);
    }
}
