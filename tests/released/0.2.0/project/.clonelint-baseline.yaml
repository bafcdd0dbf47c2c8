# The findings that clonelint accepts, and the twins that it watches. `clonelint accept` writes this file.
version: 2
findings:
  python/thumbnail.py:
  - CLN102 Thumbnail.get_width
owed:
- path: <upstream>/src/Loan.java
  symbol: Loan.fine(int)
  date: '2027-01-01'
  reason: needs a migration
  edits: 221f5338d239 2893ac6074c6
  differences: 221f5338d239
- path: java/Tariff.java
  symbol: Tariff.discount(int)
  date: '2027-01-01'
  reason: after the release
  edits: 631f9b24bd08 af4246d7aaae
  differences: 631f9b24bd08
- path: java/Tariff.java
  symbol: Tariff.volume(long)
  date: '2027-01-01'
  reason: is it meant?
  edits: c2f503e5ec2d f4981d495c3c
intended:
- path: python/tariff.py
  symbol: deposit
  date: '2027-01-01'
  reason: crates cost more here
pairs:
- java: <upstream>/src/Loan.java
  python: python/loan.py
  twins:
  - java: Loan.dueDay(int) 949d0b45ac7e 1.4f911c48.o9QdJfkpiZU4HYMeLEgay1NTs4sxEokJPETR_aFNwHqguBYJFpnDQwAzCcCsxpIQMBVDXUCUWqhTsCUwAA
    python: due_day 622ce38dcaa7 1.1420fcfc.o9QdJfkpiZU4HYMeLEgay1NTs4sxEokJPETR_aFNwHqguBYJFpnDQyAWAA
  - java: Loan.fine(int) f3da13b5bbd8 1.17fa74eb.o9QdKYmVxUS7JTkjPzMZKULs8BuJkp5M4GGtRbwuIwO4LrR0CHEvWtzD3IslBWAqhliILbEAAA
    python: fine 717111889600 1.0c03acac.o9QdKYmVxUS7JTkjPzMZKULs8BuJkp5M4GGtRbwuIwO4LrR0CAIA
  - java: Loan.renewals(int) 908849d3e284 1.887dca86.o9QdiempOJ2CHGI2eHWjpBwLeKgS8BpcixF2J4AFcGoyRWhCSwIwLVgSAqZisBewJRkA
    python: renewals edcb74954bd9 1.7557d7be.o9QdiempOJ2CHGI2eHWjpBwLeKgS8BpcixF2J4AFcGoyhYUBAA
  - java: Loan.shelfSpace(long) 41067592ce8a 1.acf57bb9.o9QdSfn52cU4HYMeLEgayzNTSjJgYaFFwGzkdGRsirAO3bPahK1CpFADA1goYKYCmMGItJCTD4k9bKqhDiVOMdQ12BTHAgA
    python: shelf_space e505b4047e51 1.84291981.o9QdSfn52cU4HYMeLEgayzNTSjJgYaFFwGzkdGRsirAO3bPahK1CpFADA3goAAA
  java-only:
  - Loan.<class> e3b0c44298fc 1.5719a957.Azo1B-h4mBAA
  - Loan.SIGNING_KEY e116f269d37a 1.d2c2f18f.wwgkeNLJSy1LLVIoyC8qSU2BKAcA
- java: java/Tariff.java
  python: python/tariff.py
  twins:
  - java: Tariff.FREE_FROM 8db6635ac0d3 1.7e1af676.wwgkeHyZGhgY4AgjqBZsAQUA
    python: FREE_FROM ea8c6e49ac17 1.2e80c16e.wwgkeHyZGhhAoiwWAA
  - java: Tariff.Tariff(int) 27a2db9d6ffb 1.7f11be09.o9QdRYklqTjdgh4qMLfANKG7B5_RaNEEkcQWVQA
    python: Tariff.__init__ db3ef827ad3a 1.38a71d96.o9QdRYklqTjdgh4qMLfANKG7B6fRsQA
  - java: Tariff.postage(int) b33b21fe51ba 1.98124d57.o9Qd5amZ6RklOF2DHi5IOtNS4VGJlJa0CNmC5KWixJJUrN5CTnYmBghB9LCBxlJuZh5SUkROob6JJRloqRS7D-DWWRrA7MOStmD2Y0lhmIphfiZKMdgp2BIuAA
    python: Tariff.postage 2fbed473d31e 1.ed415357.o9Qd5amZ6RklOF2DHi5IOtNS4VGJlJa0CNmC5KWixJJUrN5CTnYmBghB9LCBxlJuZh7OWMLuYLjplgYG8KAEAA
  - java: Tariff.deposit(int) d031d1bfa49b 1.82f9d82d.o9QdyUWJJanFRLsGKdVoETIPJTmZGsDDGi5oZADzBmY0wizGEpmYimGWYot5AA
    python: deposit 54bcab255536 1.2adbbc45.o9QdyUWJJanFRLsGKdVoETIPJTmZm8LDGi5oZAD3BgA
  - java: Tariff.discount(int) e5215eab1faa 1.e421131a.o9QdJfkliTlEOyY5Iz8zGSlG7AiYiZKiDAzgwa2vT5JGuD60xAhxM1oCgLkZSzLAVAy1EVuSAQA
    python: discount 150236e7fbe1 1.0bce43a8.o9QdJfkliTlEOyY5Iz8zGSlG7AiYiZKiDAzgwa2vT5JGuD60xAgCAA
  - java: Tariff.insurance(int) 751d775dffb1 1.6d4fc764.o9Qd5flFJRlEOwYp0WgRMA456RjBwxkuZG4K8wJmFMJsxRKRmIqhNmKLdAA
    python: insurance edb0a5f23534 1.afa379db.o9Qd5flFJRlEOwYp0WgRMA456RjBwxkuZG4K9wIA
  - java: Tariff.isFree(int) 8506d59d643b 1.7369887f.o9QdJfkliTlEO8bOloAhSA52C3J1jXcL8vfF4XLMqIMagy3-AA
    python: is_free 4ac59f1704b1 1.6b667946.o9QdJfkliTlEO8bOloAhSA52C3J1jXcL8vfFHoJgAAA
  - java: Tariff.seconds(long) 3dbc839500ae 1.114b8c55.o9QdKYmVxTjdgh4qSPoy8kuLimFBoYXfaORUZGSCsA3dq1qEbYKbY2xmYAALBMxEADMZkRRy8iGRh001xKHEqYW6BpviWAA
    python: seconds 93618b2bd4dd 1.6f438e2d.o9QdKYmVxTjdgh4qSPoy8kuLimFBoYXfaORUZGSCsA3dq1qEbYKbY2xmYAAPBAA
  - java: Tariff.surcharge(int) f7dd68e78cb7 1.52b74c70.o9QdQNnk1JxinM5BDjUbgiYgpxdjeOAS8CFaCsPQAhZA16RFkluMTGEBhplgYCZjSTaYiuEWYEtkAA
    python: surcharge 710643e0d7b0 1.f6318944.o9QdQNnk1JxinM5BDjUbgiYgpxdjeOAS8CFaCsPQAhZA16RFkluMTOEBBgA
  - java: Tariff.volume(long) cab89b5de956 1.84122ae1.o9QdxZkpqTjdgh4qSPoSi1ITYSGhhd9kfBai-1aLoGXYjcKSEGBGI5JDTj4kArGphphFnFqIc7CpjQUA
    python: volume 1ace53a0d001 1.0030a9cd.o9QdxZkpqTjdgh4qSPoSi1ITYSGhhd9kfBai-1aLoGXYjYqNBQA
  java-only:
  - Tariff.<class> e3b0c44298fc 1.5719a957.Azo1B-h4mBAA
  - Tariff.rate 6da88c34ba12 1.6a1bb4e6.wwgkzPhCCyCoemyhBAA
  python-only:
  - Tariff.<class> e3b0c44298fc 1.5719a957.Azo1B-h4mBAA
