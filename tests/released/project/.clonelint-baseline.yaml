# The findings that clonelint accepts, and the twins that it watches. `clonelint accept` writes this file.
version: 1
findings:
  java/Ledger.java:
  - CLN101 Ledger.getMaxBalance
  python/idle.py:
  - CLN902 unused
  python/odd.py:
  - CLN901
  python/thumbnail.py:
  - CLN101 Thumbnail.get_width
dismissed:
- java: java/Copy.java
  python: python/rate_limit.py
pairs:
- java: java/Ledger.java
  python: python/ledger.py
  twins:
  - java: Ledger.BANDS 0e7ca863eb81
    python: BANDS ab8329d5cf19
  - java: Ledger.CODES 83bb96c8c354
    python: CODES 1db015dcd8be
  - java: Ledger.FOOTER f8a04ee3f44d
    python: FOOTER 128c124b969b
  - java: Ledger.HALF db0fe8a97954
    python: HALF d2cbad71ff33
  - java: Ledger.LIMIT 187e4dd5474c
    python: LIMIT 3034fe9404b1
  - java: Ledger.Note.WIDTH ca6dfe1933bc
    python: Ledger.WIDTH 0ef0f63688b0
  - java: Ledger.Ledger(String) 3baf0a0d809c
    python: Ledger.__init__ 049691472735
  - java: Ledger.iterator() 447ecd2f10ce
    python: Ledger.__iter__ b2fa0aa13ab4
  - java: Ledger.toString() 6e719d7a77ae
    python: Ledger.__str__ 28562ea293c9
  - java: Ledger.checksum(byte[]) dd3eaee36c6d
    python: Ledger.checksum c10ce81f4984
  - java: Ledger.convertAll(Function) 6ec5fdaeabe3
    python: Ledger.convert_all ff0a1251cf5e
  - java: Ledger.describe(Object, int) b90613924528
    python: Ledger.describe deaa366db06a
  - java: Ledger.findPair(long) 6f8267dafc5e
    python: Ledger.find_pair 1706e1e7000c
  - java: Ledger.post(long) 4032b8959f2d
    python: Ledger.post 50a4dcfb8e90
  - java: Ledger.post(int...) 721cb626a26b
    python: Ledger.post 50a4dcfb8e90
  - java: Ledger.readFirst(String) 5ce5415d322f
    python: Ledger.read_first 300550ad73ee
  - java: Ledger.totalBetween(int, int) 4e684b16de0f
    python: Ledger.total_between ccd820fe4d0e
  - java: Ledger.MARK 8c7844a878b8
    python: MARK 36f50e658f33
  - java: Ledger.MASK d8d6f539e707
    python: MASK dfc7600dfd09
  - java: Ledger.MODE bd20dd1bf0fc
    python: MODE 07be84a14284
  - java: Ledger.RATE 4a4546a66879
    python: RATE a4d9fa32091d
  - java: Ledger.SLACK 33a2afa19f92
    python: SLACK d2cbad71ff33
  - java: Ledger.Span.length() 322a04a7ba4a
    python: Span.length 0a8484ea95cc
  - java: Ledger.TITLE d0ceddfe1049
    python: TITLE e22d816206da
  java-only:
  - Ledger.<body> ed4937c31fce
  - Ledger.Note.text() 8d57fb792bc4
  - Ledger.Side.CREDIT 5c46fd1b8ba0
  - Ledger.Side.DEBIT c3154deed8ec
  - Ledger.Side.NEITHER e3b0c44298fc
  - Ledger.Side.Side() 88a95b601513
  - Ledger.Side.Side(int) 6e4a74a50304
  - Ledger.Span.Span() 499e91482382
  - Ledger.entries 2df0a3f04d4a
  - Ledger.flush() 58b9bf44dd10
  - Ledger.getMaxBalance() 59eeaeadb274
  - Ledger.getMinBalance() 59eeaeadb274
  - Ledger.version db3cc0ae7224
  python-only:
  - <body> 6bdc73b27ba5
  - <main> 484f29e6db4f
  - Iterator 2958d416d08a
  - Ledger.EMPTY 506b9f24e1a5
  - Ledger.step(in find_pair) 720220177417
  - Ledger.title db32118f74a0
  - Ledger.title#2 6d24220000f9
  - MAGIC fa6e2ef27d55
  - Span.last b8ad1bd2ff50
  - TURN f8471f27e1be
  - fast dc937b598926
- java: java/TokenBucket.java
  python: python/rate_limit.py
  twins:
  - java: TokenBucket.NANOS_PER_SECOND b00d1affc732
    python: NANOS_PER_SECOND e3e9511be66c
  - java: TokenBucket.TokenBucket(int, double, long) 3cae243c7eeb
    python: TokenBucket.__init__ 6a249a9cd791
  - java: TokenBucket.checkPermits(int) 143ebb2817d5
    python: TokenBucket._check_permits 58f8e75eb4a2
  - java: TokenBucket.refill(long) 6b5c1fc7189b
    python: TokenBucket._refill ce181728b2cc
  - java: TokenBucket.secondsUntilAvailable(int, long) 3381de704032
    python: TokenBucket.seconds_until_available b5e81b2d82b9
  - java: TokenBucket.tryAcquire(int, long) 7142d84ff6d8
    python: TokenBucket.try_acquire 864206646e3f
