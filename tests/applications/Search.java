import java.nio.file.Path;
import java.util.Random;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.store.*;
import org.apache.lucene.util.IOUtils;

/** Builds a Lucene index in mapped files, and searches it. */
public class Search {
  public static void main(String[] arguments) throws Exception {
    Random random = new Random(1);
    try (Directory directory = new MMapDirectory(Path.of("index"))) {
      try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(new StandardAnalyzer()))) {
        for (int i = 0; i < 2000; i++) {
          StringBuilder text = new StringBuilder();
          random.ints(12, 0, 5000).forEach(word -> text.append(Integer.toString(word, 36)).append(' '));
          Document document = new Document();
          document.add(new TextField("text", text.toString(), Field.Store.YES));
          writer.addDocument(document);
          if (i % 500 == 0) writer.commit();
        }
        writer.forceMerge(1);
      }
      try (IndexReader reader = DirectoryReader.open(directory)) {
        for (ScoreDoc hit : new IndexSearcher(reader).search(new FuzzyQuery(new Term("text", "2ab"), 1), 5).scoreDocs) {
          System.out.println(hit.score + " " + reader.document(hit.doc).get("text"));
        }
      }
    }
    IOUtils.rm(Path.of("index"));
  }
}
