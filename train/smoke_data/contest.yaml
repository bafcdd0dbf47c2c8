# Small programs for `clonelint train smoke`, by split, problem and language. A Java program is the body of `main`,
# in which `in` is a Scanner.
train:
  sum:
    python:
      - |
        n = int(input())
        total = 0
        for i in range(n):
            total += int(input())
        print(total)
      - |
        input()
        print(sum(int(word) for word in input().split()))
    java:
      - |
        int n = in.nextInt(), total = 0;
        for (int i = 0; i < n; i++) total += in.nextInt();
        System.out.println(total);
      - |
        long sum = 0;
        for (int left = in.nextInt(); left > 0; left--) sum = sum + in.nextLong();
        System.out.println(sum);
  gcd:
    python:
      - |
        a, b = map(int, input().split())
        while b != 0:
            a, b = b, a % b
        print(a)
      - |
        x, y = int(input()), int(input())
        while x != y:
            if x > y:
                x -= y
            else:
                y -= x
        print(x)
    java:
      - |
        int a = in.nextInt(), b = in.nextInt();
        while (b != 0) { int rest = a % b; a = b; b = rest; }
        System.out.println(a);
      - |
        long x = in.nextLong(), y = in.nextLong();
        while (x != y) { if (x > y) x -= y; else y -= x; }
        System.out.println(x);
  prime:
    python:
      - |
        n = int(input())
        prime = n > 1
        for d in range(2, n):
            if n % d == 0:
                prime = False
        print("prime" if prime else "composite")
      - |
        n, d = int(input()), 2
        while d * d <= n and n % d != 0:
            d += 1
        print("prime" if n > 1 and d * d > n else "composite")
    java:
      - |
        int n = in.nextInt();
        boolean prime = n > 1;
        for (int d = 2; d < n; d++) if (n % d == 0) prime = false;
        System.out.println(prime ? "prime" : "composite");
      - |
        long n = in.nextLong(), d = 2;
        while (d * d <= n && n % d != 0) d++;
        System.out.println(n > 1 && d * d > n ? "prime" : "composite");
  fibonacci:
    python:
      - |
        n = int(input())
        fib = [0, 1] + [0] * n
        for i in range(2, n + 1):
            fib[i] = (fib[i - 1] + fib[i - 2]) % 10007
        print(fib[n])
      - |
        previous, current = 0, 1
        for _ in range(int(input())):
            previous, current = current, (previous + current) % 10007
        print(previous)
    java:
      - |
        int n = in.nextInt();
        int[] fib = new int[n + 2];
        fib[1] = 1;
        for (int i = 2; i <= n; i++) fib[i] = (fib[i - 1] + fib[i - 2]) % 10007;
        System.out.println(fib[n]);
      - |
        int previous = 0, current = 1;
        for (int k = in.nextInt(); k > 0; k--) {
          int next = (previous + current) % 10007;
          previous = current;
          current = next;
        }
        System.out.println(previous);
  palindrome:
    python:
      - |
        s = input()
        print("Yes" if s == s[::-1] else "No")
      - |
        word, same = input(), True
        for i in range(len(word)):
            if word[i] != word[len(word) - 1 - i]:
                same = False
        print("Yes" if same else "No")
    java:
      - |
        String s = in.next();
        System.out.println(s.equals(new StringBuilder(s).reverse().toString()) ? "Yes" : "No");
      - |
        char[] word = in.next().toCharArray();
        boolean same = true;
        for (int i = 0; i < word.length; i++) if (word[i] != word[word.length - 1 - i]) same = false;
        System.out.println(same ? "Yes" : "No");
  leap:
    python:
      - |
        year = int(input())
        print("leap" if year % 4 == 0 and year % 100 != 0 or year % 400 == 0 else "common")
      - |
        y = int(input())
        if y % 100 == 0:
            y //= 100
        print("leap" if y % 4 == 0 else "common")
    java:
      - |
        int year = in.nextInt();
        System.out.println(year % 4 == 0 && year % 100 != 0 || year % 400 == 0 ? "leap" : "common");
      - |
        int y = in.nextInt();
        if (y % 100 == 0) y /= 100;
        System.out.println(y % 4 == 0 ? "leap" : "common");
valid:
  digits:
    python:
      - |
        n, total = int(input()), 0
        while n > 0:
            total += n % 10
            n //= 10
        print(total)
      - |
        print(sum(ord(digit) - 48 for digit in input()))
    java:
      - |
        int n = in.nextInt(), total = 0;
        while (n > 0) { total += n % 10; n /= 10; }
        System.out.println(total);
      - |
        System.out.println(in.next().chars().map(digit -> digit - 48).sum());
  maximum:
    python:
      - |
        best = 0
        for i in range(int(input())):
            best = max(best, int(input()))
        print(best)
      - |
        values = [int(input()) for i in range(int(input()))]
        values.sort()
        print(values[len(values) - 1])
    java:
      - |
        int n = in.nextInt(), best = 0;
        for (int i = 0; i < n; i++) best = Math.max(best, in.nextInt());
        System.out.println(best);
      - |
        int[] values = new int[in.nextInt()];
        for (int i = 0; i < values.length; i++) values[i] = in.nextInt();
        Arrays.sort(values);
        System.out.println(values[values.length - 1]);
test:
  collatz:
    python:
      - |
        n, steps = int(input()), 0
        while n != 1:
            n = n // 2 if n % 2 == 0 else 3 * n + 1
            steps += 1
        print(steps)
      - |
        seen = [int(input())]
        while seen[-1] > 1:
            x = seen[-1]
            seen.append(x * 3 + 1 if x & 1 else x >> 1)
        print(len(seen) - 1)
    java:
      - |
        long n = in.nextLong(), steps = 0;
        while (n != 1) { n = n % 2 == 0 ? n / 2 : 3 * n + 1; steps++; }
        System.out.println(steps);
      - |
        int count = 0;
        for (long x = in.nextLong(); x > 1; count++) x = (x & 1) == 1 ? x * 3 + 1 : x >> 1;
        System.out.println(count);
  vowels:
    python:
      - |
        count = 0
        for letter in input():
            if letter in "aeiou":
                count += 1
        print(count)
      - |
        text = input()
        print(len([c for c in text if "aeiou".find(c) >= 0]))
    java:
      - |
        int count = 0;
        for (String letter : in.next().split("")) if ("aeiou".contains(letter)) count++;
        System.out.println(count);
      - |
        String text = in.next();
        System.out.println(text.chars().filter(c -> "aeiou".indexOf(c) >= 0).count());
