// JSON to a binary TensorProto, and back. Run: go run convert.go
package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
)

func convert(body []byte, from, to string) []byte {
	url := os.Getenv("TENCONV_URL")
	if url == "" {
		url = "http://127.0.0.1:8080"
	}
	url += "/v1/convert?from=" + from + "&to=" + to
	response, err := http.Post(url, "application/octet-stream", bytes.NewReader(body))
	if err != nil {
		log.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		log.Fatal(err)
	}
	if response.StatusCode != http.StatusOK {
		log.Fatalf("%s: %s", response.Status, answer)
	}
	return answer
}

func main() {
	tensor := `{"dtype": "int64", "values": [[1, 2], [3, 9007199254740993]]}`
	proto := convert([]byte(tensor), "json", "pb")
	fmt.Println(string(convert(proto, "pb", "json")))
}
