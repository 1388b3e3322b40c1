import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class Sum {
    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        int count = Integer.parseInt(reader.readLine());
        StringTokenizer words = new StringTokenizer(reader.readLine());
        long sum = 0;
        while (count-- > 0) {
            sum += Long.parseLong(words.nextToken());
        }
        System.out.println(sum);
    }
}
