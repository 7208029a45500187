// JSON to a binary TensorProto, and back. Run: java Convert.java
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

public class Convert {
    static final String URL = System.getenv().getOrDefault("TENCONV_URL", "http://127.0.0.1:8080");
    static final HttpClient CLIENT = HttpClient.newHttpClient();

    static byte[] convert(byte[] body, String from, String to) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(URL + "/v1/convert?from=" + from + "&to=" + to))
            .POST(HttpRequest.BodyPublishers.ofByteArray(body))
            .build();
        var response = CLIENT.send(request, HttpResponse.BodyHandlers.ofByteArray());
        if (response.statusCode() != 200) {
            throw new IOException(new String(response.body(), UTF_8));
        }
        return response.body();
    }

    public static void main(String[] args) throws Exception {
        var tensor = "{\"dtype\": \"int64\", \"values\": [[1, 2], [3, 9007199254740993]]}";
        byte[] proto = convert(tensor.getBytes(UTF_8), "json", "pb");
        System.out.println(new String(convert(proto, "pb", "json"), UTF_8));
    }
}
