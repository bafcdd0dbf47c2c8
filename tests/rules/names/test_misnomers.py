import re

import misnomer_samples
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

GET_ORDER = "void getOrder(long id) { orders.remove(id); }"


def java(*members, name="Shop"):
    fields = "Map<Long, Order> orders; List<Order> queue; Mailer mailer; Session session; int limit;"
    return {f"{name}.java": "\n".join((f"class {name} {{ {fields}", *members, "}"))}


def python(*methods):
    return {
        "shop.py": "class Shop:\n" + "".join(f"    def {method}\n\n".replace("\n ", "\n     ") for method in methods)
    }


def messages(workspace, files, *options):
    return [finding["message"] for finding in workspace.write(files).findings("--select=CLN101", *options)]


def flagged(workspace, files, *options):
    return [message.split("`")[1] for message in messages(workspace, files, *options)]


def test_most_plainly_wrong_names_are_flagged_and_no_sound_one(workspace):
    findings = workspace.write(misnomer_samples.FILES).findings("--select=CLN1")
    names = {finding["message"].split("`")[1] for finding in findings}
    assert names <= misnomer_samples.WRONG and len(names) >= 24


def test_a_finding_stands_on_the_name_and_gives_the_fact_the_pattern_and_a_better_name(workspace):
    (finding,) = workspace.write(java(GET_ORDER)).findings()
    assert (finding["code"], finding["line"], finding["column"], "fix" in finding) == ("CLN101", 2, 6, False)
    assert finding["message"] == (
        "`getOrder` returns nothing and removes from `orders`; expected `remove*`, such as `removeOrder`"
    )


@pytest.mark.parametrize(
    ("files", "fact", "better"),
    [
        (java("int isFull() { return limit - queue.size(); }"), "returns `int`, not a truth value", r"\w+"),
        (python("has_debts(self):\n    return [d for d in self.debts if d.open]"), "not a truth value", r"\w+_debts"),
        (
            {"A.java": "class A { boolean hasSession() { return session == null; } }"},
            "when `session` is missing",
            "hasNoSession",
        ),
        (java("void toDefaults() { this.limit = 0; }"), "returns nothing and sets `limit`", r"\w+"),
        (
            python("find_cart(self, key):\n    cart = self.carts[key]\n    self.db.delete(cart)\n    return cart"),
            "calls `db.delete`",
            "(remove|delete)_cart",
        ),
        (python("delete_cart(self, key):\n    return self.carts[key]"), "changes nothing", "get_cart"),
        (java("void sortOrders(String text) { mailer.send(text); }"), "only calls `mailer.send`", r"send\w+"),
        (python("validate_cart(self, cart):\n    log.info(cart)\n    return True"), "checks nothing", r"\w+"),
        (java("List<Order> countOrders() { return List.copyOf(queue); }"), "not a number", r"get\w+"),
        (java("List<Order> getOrder() { return List.copyOf(queue); }"), "returns `List<Order>`", "getOrders"),
        (java("Order getOrders(long id) { return orders.get(id); }"), "returns one `Order`", "getOrder"),
        (java("void addOrders(Order order) { queue.add(order); }"), "takes one `order`", "addOrder"),
        (java("Set<Long> getIdList() { return orders.keySet(); }"), "returns `Set<Long>`", "getIdSet"),
        (python("is_full(self):\n    return self.limit - len(self.carts)"), "not a truth value", r"\w+"),
        (python("num_carts(self):\n    return sorted(self.carts)"), "not a number", r"\w+"),
        (java("int listOrders() { return queue.size(); }"), "not a collection", r"\w+"),
        (java("Order peekOrder() { return queue.poll(); }"), "makes a change by `queue.poll()`", r"\w+Order"),
        (java("Order getOrder(long id) { return orders.remove(id); }"), "makes a change", "(remove|delete)Order"),
        (python("compute_tax(self, cart):\n    log.info('no tax on %s', cart)"), "only logs", r"\w+"),
        (java("int resetLimit() { return limit; }"), "changes nothing and returns `limit`", "getLimit"),
        (python("send_receipt(self, cart):\n    return cart.email.strip()"), "changes nothing", r"\w+"),
        (python("delete_cart(self, cart):\n    self.carts[cart.key] = cart"), "only stores into `carts`", r"\w+_cart"),
        (python("validate_code(self, code):\n    return code.strip().upper()"), "checks nothing", r"\w+_code"),
        (java("void validateOrder(Order order) { session.save(order); }"), "only calls `session.save`", r"\w+"),
        (java("void decreaseLimit() { limit += 1; }"), "does `limit += 1`", "increaseLimit"),
        (python("unlock(self):\n    self.locked = True"), "does `self.locked = True`", "lock"),
        (python("mean_price(self):\n    return min(c.price for c in self.carts)"), "returns a `min`", "min_price"),
        (python("to_text(self):\n    return {'limit': self.limit}"), "returns a mapping", "to_dict"),
        (python("get_carts(self):\n    return next(c for c in self.carts if c.open)"), "one element", "get_cart"),
        (java("void addOrder(List<Order> orders) { queue.addAll(orders); }"), "takes several `orders`", "addOrders"),
        (java("Order isKnown(long id) { return orders.get(id); }"), "returns `Order`, not a truth value", r"\w+"),
        (java("void findOrder(Order order) { queue.add(order); session.save(order); }"), "returns nothing", r"\w+"),
        (java("void deleteOrder(Order order) { session.save(order); }"), "only calls `session.save`", r"\w+Order"),
        (python("unban(self, user):\n    self.banned.add(user)"), "does `self.banned.add(user)`", "ban"),
        (
            python(
                "reset_cart(self, n):\n    for cart in self.carts:\n        if cart.n == n:\n            return cart"
            ),
            "changes nothing and returns `cart`",
            "(find|get)_cart",
        ),
        (python("func1(self, cart):\n    self.carts.remove(cart)"), "is a placeholder", "(remove|delete)_cart"),
    ],
)
def test_each_kind_of_wrong_name(workspace, files, fact, better):
    (message,) = messages(workspace, files)
    pattern, name = re.fullmatch(r".*; expected `(.*)`, such as `(.*)`", message).groups()
    assert fact in message and re.fullmatch(better, name)
    wildcard = re.compile(pattern.replace("*", ".*"))
    assert wildcard.fullmatch(name) and not wildcard.fullmatch(message.split("`")[1])


def test_what_keeps_its_promise_another_way_is_left_alone(workspace):
    files = java(
        "void getOrders(List<Order> found) { found.addAll(queue); }",
        "void getLatest(Consumer<Order> consumer) { consumer.accept(queue.get(0)); }",
        "Predicate<Order> isLate(Instant now) { return order -> order.due().isBefore(now); }",
        "Shop isOpen(boolean open) { this.open = open; return this; }",
        "Order getAndRemove(long id) { Order order = orders.get(id); orders.remove(id); return order; }",
        "List<Order> splitOrder(Order order) { return order.parts(); }",
        "Order mergeOrders(Order one, Order other) { return one.plus(other); }",
        "void loadLimit(Properties saved) { session.setLimit(saved.getProperty(KEY)); }",
        "void dropOrder(long id) { orders.remove(id); }",
        "boolean canBanUsers(User user) { return session.allows(user, BAN); }",
        "boolean hasNoSession() { return session == null; }",
        "boolean saveHeaders() { return headers; }",
        "Order getNextOrder() { return queue.remove(0); }",
        "List<Order> getBuffer() { queue.clear(); return queue; }",
        "String printType(Order order) { return order.getClass().getName(); }",
        "List<String> asText(List<Long> ids) { return ids.stream().map(String::valueOf).toList(); }",
        "List<Long> saveState() { List<Long> state = new ArrayList<>(); state.add(limit); return state; }",
        "void expandCart(Context context) { context.sendBroadcast(new Intent(SHOW_CART)); }",
        "Change getChanges() { return new CompoundChange(queue); }",
        "String getRemarks(long id) { return remarks.get(id); }",
        "Page getPage(Request request) { request.headers.removeHeader(SERVER); return session.page(request); }",
        "void disableMail() { mailDisabled = true; }",
        "void hasLimit(int expected) { if (limit != expected) { failWith(expected); } }",
        '@GetMapping("/ping") void getPing(Reply reply) { mailer.send(PONG); }',
    ) | python(
        "to_csv(self, path):\n    write_table(self.rows, path)",
        "remove_prefix(self, text):\n    return text[len(self.prefix) :]",
        "is_ready(self):\n    if self.started:\n        return 1\n    return 0",
        "is_even(self, rows):\n    def label(row):\n        return str(row)\n    return all(map(label, rows))",
        "get_lines(self):\n    for row in self.rows:\n        yield str(row)",
        "get_coupons(self, key):\n    return self.coupons.get(key, [])",
        "get_pos(self, key):\n    return self.last_pos.get(key, (0, 0))",
        "get_config_dict(self):\n    return [cart.get_config_dict() for cart in self.carts]",
        "send_ping(self):\n    return requests.get(self.url)",
        "max_items(self, wanted):\n    return min(self.limit, wanted)",
        "max_total(self):\n    return sum(cart.max_price for cart in self.carts)",
        "wait_for_payment(self, callback):\n    self.waiting.append(callback)",
        "get_thing(self, key):\n    return self.things[key].load()",
    )
    assert flagged(workspace, files) == []


def test_a_field_that_is_named_as_a_parameter_is_no_way_to_hand_a_result_over(workspace):
    assert flagged(workspace, java("void getLimit(int limit) { this.limit = limit; }")) == ["getLimit"]


def test_the_helpers_of_tests_are_not_judged(workspace):
    helper = "def foo(rows):\n    return sum(row.total for row in rows)\n"
    assert flagged(workspace, {"a.py": helper}) == ["foo"]
    assert flagged(workspace, {"a.py": f"{helper}def test_total():\n    assert foo([]) == 0\n"}) == []


def test_a_projects_habit_excuses_a_name_whichever_files_are_named(workspace):
    def getter(thing):
        return java(f"void get{thing}() {{ this.limit = session.request(KEY); }}", name=f"{thing}Client")

    workspace.write(getter("Price") | getter("Stock")).commit()
    assert flagged(workspace, {}, "PriceClient.java") == ["getPrice"]
    assert flagged(workspace, getter("Rate") | getter("Tax") | getter("Fee"), "PriceClient.java") == []
    assert "excused, since the project uses `get` so throughout" in workspace.run("suggest", "PriceClient.java").out


def test_a_name_that_several_classes_share_is_a_protocol(workspace):
    assert flagged(workspace, java(GET_ORDER) | java(GET_ORDER, name="Store")) == []


def test_a_supertype_and_the_settings_excuse_it(workspace):
    shop = java(GET_ORDER)["Shop.java"].replace("class Shop", "class Shop extends Base")
    assert flagged(workspace, {"Shop.java": shop}) == ["getOrder"]
    assert flagged(workspace, {".clonelint.yaml": "ignore-names: [Shop.getOrder]"}) == []
    base = "abstract class Base { abstract Object getOrder(long id); }"
    assert flagged(workspace, {".clonelint.yaml": "version: 1", "Base.java": base}) == []


def test_each_rule_can_be_ignored_alone_and_a_suppression_covers_both(workspace):
    slip = "int width, height; int getHeight() { return height; }\nint getWidth() { return height; }"
    workspace.write(java(GET_ORDER, slip))
    assert [code for code, _ in workspace.found("--ignore=CLN101")] == ["CLN102"]
    assert [code for code, _ in workspace.found("--ignore=CLN102")] == ["CLN101"]
    workspace.write(java(f"{GET_ORDER} // clonelint: ignore[CLN102]", f"{slip} // clonelint: ignore[CLN101]"))
    assert workspace.found() == []


def test_an_audit_adds_looser_findings_and_lists_the_likeliest_first(workspace):
    files = java("int getTicket() { return limit++; }", "void checkState() { session.setOpen(true); }", GET_ORDER)
    assert "getTicket" not in (quiet := flagged(workspace, files))
    findings = workspace.findings("--sensitivity=audit")
    confidence = {finding["message"].split("`")[1]: finding["confidence"] for finding in findings}
    assert {"getTicket", *quiet} <= confidence.keys()
    listed = [line.split("`")[1] for line in workspace.run("scan", "--sensitivity=audit").out.splitlines()]
    assert listed == sorted(confidence, key=lambda name: -confidence[name]) != list(confidence)


def test_an_audit_doubts_a_command_that_only_answers_but_not_one_that_returns_its_argument_changed(workspace):
    files = python(
        "ensure_room(self, cart):\n    free = self.limit - self.used\n    return free >= cart.weight",
        "add_quotes(self, text):\n    return f'<{text}>'",
    )
    assert flagged(workspace, files) == []
    (message,) = (one for one in messages(workspace, files, "--sensitivity=audit") if "changes nothing" in one)
    assert message.startswith("`ensure_room` changes nothing and returns a truth value")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("    ", "\t"),
        lambda text: text.replace("    ", "  ").replace("\n", "\r\n"),
        lambda text: text.replace(":\n", ":\n\n            # return False\n\n").replace("{\n", "{\n\n// return x;\n\n"),
    ],
    ids=["tabs", "two spaces and CRLF", "comments"],
)
def test_layout_changes_no_verdict(workspace, save):
    clean = flagged(workspace, misnomer_samples.FILES)
    assert flagged(workspace, {path: save(workspace.read(path)).encode() for path in misnomer_samples.FILES}) == clean


WORDS = st.sampled_from(
    [
        "get",
        "is",
        "has",
        "set",
        "add",
        "to",
        "sort",
        "count",
        "check",
        "do",
        "foo",
        "list",
        "user",
        "users",
        "1",
        "by",
        "a",
        "größe",
    ]
)
STATEMENTS = st.sampled_from(
    [
        *("return self.users", "return users[0]", "return ()", "return", "yield", "del self.users[0]", "print('[')"),
        *("self.users.remove(user)", "self.count += 1", "return self.user is None", "x = x", "return x", "return {1}"),
    ]
)


@settings(max_examples=8, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(
        st.tuples(st.lists(WORDS, min_size=1, max_size=3), st.lists(STATEMENTS, min_size=1, max_size=3)),
        min_size=25,
        max_size=25,
    )
)
def test_an_audit_has_all_that_a_quiet_scan_has_and_offers_another_name(workspace, functions):
    files = python(*("\n    ".join((f"_{'_'.join(words)}(self, user):", *body)) for words, body in functions))
    quiet, audit = (
        workspace.write(files).findings("--select=CLN101", f"--sensitivity={one}") for one in ("quiet", "audit")
    )
    assert {finding["line"] for finding in quiet} <= {finding["line"] for finding in audit}
    assert all(finding["message"].split("`")[1] != finding["message"].split("`")[-2] for finding in audit)
