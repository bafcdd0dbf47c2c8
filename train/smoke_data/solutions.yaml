# Functions without I/O for `clonelint train smoke`, by exercise and language.
two sum:
  python:
    - |
      def two_sum(numbers, target):
          seen = {}
          for i in range(len(numbers)):
              if target - numbers[i] in seen:
                  return [seen[target - numbers[i]], i]
              seen[numbers[i]] = i
          return []
  java:
    - |
      class Solution {
        int[] twoSum(int[] numbers, int target) {
          Map<Integer, Integer> seen = new HashMap<>();
          for (int i = 0; i < numbers.length; i++) {
            if (seen.containsKey(target - numbers[i])) return new int[] {seen.get(target - numbers[i]), i};
            seen.put(numbers[i], i);
          }
          return new int[0];
        }
      }
lower bound:
  python:
    - |
      def lower_bound(numbers, target):
          low, high = 0, len(numbers)
          while low < high:
              middle = (low + high) // 2
              if numbers[middle] < target:
                  low = middle + 1
              else:
                  high = middle
          return low
  java:
    - |
      class Solution {
        int lowerBound(int[] numbers, int target) {
          int low = 0, high = numbers.length;
          while (low < high) {
            int middle = (low + high) / 2;
            if (numbers[middle] < target) low = middle + 1; else high = middle;
          }
          return low;
        }
      }
tree depth:
  python:
    - |
      def depth(node):
          return 0 if node is None else 1 + max(depth(node.left), depth(node.right))
  java:
    - |
      class Solution {
        int depth(Node node) { return node == null ? 0 : 1 + Math.max(depth(node.left), depth(node.right)); }
      }
