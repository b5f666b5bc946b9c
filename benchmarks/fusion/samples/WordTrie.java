// Scans a char buffer for words and counts them in a trie.
public class WordTrie {
    static final int PASSES = 120;
    final WordTrie[] children = new WordTrie[26];
    int count;

    int add(char[] text, int start, int end) {
        WordTrie node = this;
        for (int i = start; i < end; i++) {
            int index = text[i] - 'a';
            if (node.children[index] == null) node.children[index] = new WordTrie();
            node = node.children[index];
        }
        return ++node.count;
    }

    public static void main(String[] args) {
        char[] text = "the quick brown fox, 42 lazy dogs and 1999 words; ".repeat(2000).toCharArray();
        for (int i = 0; i < text.length; i += 13) text[i] = (char) ('a' + i / 7 % 26);
        WordTrie root = new WordTrie();
        long total = 0;
        for (int pass = 0; pass < PASSES; pass++) {
            int pos = 0, number = 0;
            while (pos < text.length) {
                char c = text[pos];
                if (c >= 'a' && c <= 'z') {
                    int start = pos;
                    while (pos < text.length && text[pos] >= 'a' && text[pos] <= 'z') pos++;
                    total += root.add(text, start, pos);
                    continue;
                }
                if (c >= '0' && c <= '9') {
                    number = number * 10 + (c - '0');
                } else if (c == ' ') {
                    total += number;
                    number = 0;
                }
                pos++;
            }
        }
        System.out.println(total);
    }
}
