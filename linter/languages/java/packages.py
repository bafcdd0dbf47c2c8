"""The common classes of the JDK's packages that are often imported on demand."""

_CLASSES = {
    "java.lang": """
        Appendable ArithmeticException ArrayIndexOutOfBoundsException AssertionError AutoCloseable Boolean Byte
        CharSequence Character Class ClassCastException ClassLoader ClassNotFoundException CloneNotSupportedException
        Cloneable Comparable Double Enum Error Exception Float IllegalAccessException IllegalArgumentException
        IllegalStateException IndexOutOfBoundsException Integer InterruptedException Iterable Long Math
        NegativeArraySizeException NoSuchMethodException NullPointerException Number NumberFormatException Object
        OutOfMemoryError Process ProcessBuilder Record Runnable Runtime RuntimeException SecurityException Short
        StackOverflowError StrictMath String StringBuffer StringBuilder StringIndexOutOfBoundsException System Thread
        ThreadLocal Throwable UnsupportedOperationException Void""",
    "java.util": """
        AbstractCollection AbstractList AbstractMap AbstractSet ArrayDeque ArrayList Arrays Base64 BitSet Calendar
        Collection Collections Comparator ConcurrentModificationException Date Deque EmptyStackException EnumMap EnumSet
        Enumeration GregorianCalendar HashMap HashSet Hashtable IdentityHashMap Iterator LinkedHashMap LinkedHashSet
        LinkedList List ListIterator Locale Map NavigableMap NavigableSet NoSuchElementException Objects Optional
        PriorityQueue Properties Queue Random RandomAccess Scanner Set SortedMap SortedSet Stack StringJoiner
        StringTokenizer TimeZone TreeMap TreeSet UUID Vector WeakHashMap""",
    "java.util.concurrent": """
        BlockingQueue Callable CompletableFuture ConcurrentHashMap ConcurrentLinkedQueue ConcurrentMap
        CopyOnWriteArrayList CountDownLatch ExecutionException Executor ExecutorService Executors Future
        LinkedBlockingQueue Semaphore ThreadLocalRandom TimeUnit TimeoutException""",
    "java.util.concurrent.atomic": "AtomicBoolean AtomicInteger AtomicLong AtomicReference",
    "java.util.function": "BiConsumer BiFunction BinaryOperator Consumer Function Predicate Supplier UnaryOperator",
    "java.util.regex": "Matcher Pattern PatternSyntaxException",
    "java.util.stream": "Collectors DoubleStream IntStream LongStream Stream",
    "java.io": """
        BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream
        ByteArrayOutputStream Closeable DataInputStream DataOutputStream EOFException File FileInputStream
        FileNotFoundException FileOutputStream FileReader FileWriter IOException InputStream InputStreamReader
        OutputStream OutputStreamWriter PrintStream PrintWriter Reader Serializable StringReader StringWriter
        UnsupportedEncodingException Writer""",
    "java.math": "BigDecimal BigInteger MathContext RoundingMode",
    "java.nio": "ByteBuffer ByteOrder CharBuffer",
    "java.nio.charset": "Charset StandardCharsets",
    "java.time": "DayOfWeek Duration Instant LocalDate LocalDateTime LocalTime Month Period ZoneId ZonedDateTime",
}
PACKAGES = {package: set(names.split()) for package, names in _CLASSES.items()}
