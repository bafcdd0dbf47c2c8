# Library code for `clonelint train smoke`, by split, class and language. Each class is a port of its counterpart.
train:
  Rectangle:
    python: |
      class Rectangle:
          def __init__(self, width, height):
              self.width, self.height = width, height
          def get_width(self):
              return self.width
          def get_height(self):
              return self.height
          def set_width(self, width):
              self.width = width
          def set_height(self, height):
              self.height = height
          def is_empty(self):
              return self.width == 0 or self.height == 0
          def scale_to_fit(self, limit):
              longest = max(self.width, self.height)
              if longest > limit:
                  self.width = self.width * limit // longest
                  self.height = self.height * limit // longest
    java: |
      class Rectangle {
        private int width, height;
        Rectangle(int width, int height) { this.width = width; this.height = height; }
        int getWidth() { return width; }
        int getHeight() { return height; }
        void setWidth(int width) { this.width = width; }
        void setHeight(int height) { this.height = height; }
        boolean isEmpty() { return width == 0 || height == 0; }
        void scaleToFit(int limit) {
          int longest = Math.max(width, height);
          if (longest > limit) { width = width * limit / longest; height = height * limit / longest; }
        }
      }
  Address:
    python: |
      class Address:
          def get_host(self):
              return self.host
          def get_port(self):
              return self.port
          def set_host(self, host):
              self.host = host.lower()
          def set_port(self, port):
              if port < 0 or port > 65535:
                  raise ValueError("port out of range")
              self.port = port
          def is_local(self):
              return self.host == "localhost"
          def to_url(self, secure):
              url = ("https://" if secure else "http://") + self.host
              if self.port != (443 if secure else 80):
                  url += ":" + str(self.port)
              return url + "/"
    java: |
      class Address {
        private String host;
        private int port;
        String getHost() { return host; }
        int getPort() { return port; }
        void setHost(String host) { this.host = host.toLowerCase(); }
        void setPort(int port) {
          if (port < 0 || port > 65535) throw new IllegalArgumentException("port out of range");
          this.port = port;
        }
        boolean isLocal() { return host.equals("localhost"); }
        String toUrl(boolean secure) {
          String url = (secure ? "https://" : "http://") + host;
          if (port != (secure ? 443 : 80)) url += ":" + port;
          return url + "/";
        }
      }
  Ring:
    python: |
      class Ring:
          def __init__(self, capacity):
              self.items, self.first, self.size = [None] * capacity, 0, 0
          def get_size(self):
              return self.size
          def get_first(self):
              return self.items[self.first]
          def is_empty(self):
              return self.size == 0
          def is_full(self):
              return self.size == len(self.items)
          def add_last(self, item):
              if self.is_full():
                  raise IndexError("ring is full")
              self.items[(self.first + self.size) % len(self.items)] = item
              self.size += 1
          def remove_first(self):
              item = self.get_first()
              self.first = (self.first + 1) % len(self.items)
              self.size -= 1
              return item
    java: |
      class Ring {
        private final Object[] items;
        private int first, size;
        Ring(int capacity) { items = new Object[capacity]; }
        int getSize() { return size; }
        Object getFirst() { return items[first]; }
        boolean isEmpty() { return size == 0; }
        boolean isFull() { return size == items.length; }
        void addLast(Object item) {
          if (isFull()) throw new IllegalStateException("ring is full");
          items[(first + size) % items.length] = item;
          size += 1;
        }
        Object removeFirst() {
          Object item = getFirst();
          first = (first + 1) % items.length;
          size -= 1;
          return item;
        }
      }
valid:
  Interval:
    python: |
      class Interval:
          def get_start(self):
              return self.start
          def get_end(self):
              return self.end
          def set_start(self, start):
              self.start = min(start, self.end)
          def set_end(self, end):
              self.end = max(end, self.start)
          def is_empty(self):
              return self.start == self.end
          def overlap_with(self, other):
              if other.end <= self.start or self.end <= other.start:
                  return 0
              return min(self.end, other.end) - max(self.start, other.start)
          def to_text(self):
              return "from " + str(self.start) + " until " + str(self.end)
    java: |
      class Interval {
        private long start, end;
        long getStart() { return start; }
        long getEnd() { return end; }
        void setStart(long start) { this.start = Math.min(start, end); }
        void setEnd(long end) { this.end = Math.max(end, start); }
        boolean isEmpty() { return start == end; }
        long overlapWith(Interval other) {
          if (other.end <= start || end <= other.start) return 0;
          return Math.min(end, other.end) - Math.max(start, other.start);
        }
        String toText() { return "from " + start + " until " + end; }
      }
  Account:
    python: |
      class Account:
          def get_balance(self):
              return self.balance
          def get_limit(self):
              return self.limit
          def set_limit(self, limit):
              self.limit = abs(limit)
          def is_overdrawn(self):
              return self.balance < 0
          def remove_funds(self, amount):
              if self.balance - amount < -self.limit:
                  raise ValueError("insufficient funds")
              self.balance -= amount
          def add_interest(self, percent, years):
              for year in range(years):
                  if not self.is_overdrawn():
                      self.balance += self.balance * percent // 100
    java: |
      class Account {
        private long balance, limit;
        long getBalance() { return balance; }
        long getLimit() { return limit; }
        void setLimit(long limit) { this.limit = Math.abs(limit); }
        boolean isOverdrawn() { return balance < 0; }
        void removeFunds(long amount) {
          if (balance - amount < -limit) throw new IllegalArgumentException("insufficient funds");
          balance -= amount;
        }
        void addInterest(int percent, int years) {
          for (int year = 0; year < years; year++) if (!isOverdrawn()) balance += balance * percent / 100;
        }
      }
test:
  Cursor:
    python: |
      class Cursor:
          def get_line(self):
              return self.line
          def get_column(self):
              return self.column
          def set_line(self, line):
              self.line = line
          def set_column(self, column):
              self.column = column
          def skip_spaces(self, text):
              while self.column < len(text) and text[self.column] == " ":
                  self.column += 1
    java: |
      class Cursor {
        private int line, column;
        int getLine() { return line; }
        int getColumn() { return column; }
        void setLine(int line) { this.line = line; }
        void setColumn(int column) { this.column = column; }
        void skipSpaces(String text) {
          while (column < text.length() && text.charAt(column) == ' ') column += 1;
        }
      }
