package asset

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// resources finds the bytes that an asset's URIs stand for.
type resources struct {
	embedded  map[string][]byte // data URIs as the JSON spells them, by the keys that took their place
	hasFolder bool
	folder    string
	files     []string
	size      int64               // of the files read beside the document
	bySize    map[int64][]sibling // those files
}

// sibling is a file beside the document. It is read once, however many names lead to it.
type sibling struct {
	info os.FileInfo
	data []byte
}

// scheme matches the start of a URL, and a drive letter too.
var scheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)

// fetch returns the bytes of a URI, and the media type if it gives one.
func (r *resources) fetch(uri string) (data []byte, mediaType string, err error) {
	if spelled, ok := r.embedded[uri]; ok {
		delete(r.embedded, uri) // so that the file's text can be freed after the last
		if spelled, err = unescapeJSON(spelled); err != nil {
			return nil, "", fmt.Errorf("its data URI is damaged: %w", err)
		}
		return decodeDataURI(spelled)
	}
	if strings.EqualFold(scheme.FindString(uri), "data:") {
		return decodeDataURI([]byte(uri))
	}
	if data, err = r.readSibling(uri); err != nil {
		return nil, "", fmt.Errorf("its URI %.200q %w", uri, err)
	}
	return data, "", nil
}

// unescapeJSON undoes the escapes in a JSON string. Some exporters escape every / or +.
func unescapeJSON(spelled []byte) ([]byte, error) {
	if bytes.IndexByte(spelled, '\\') < 0 {
		return spelled, nil
	}
	var plain plainText
	quoted := make([]byte, 0, len(spelled)+2)
	err := json.Unmarshal(append(append(append(quoted, '"'), spelled...), '"'), &plain)
	return plain, err
}

// plainText takes a JSON string's bytes without the copy that a Go string needs.
type plainText []byte

func (p *plainText) UnmarshalText(text []byte) error {
	*p = text
	return nil
}

func decodeDataURI(uri []byte) (data []byte, mediaType string, err error) {
	head, body, found := bytes.Cut(uri[len("data:"):], []byte(","))
	if !found {
		return nil, "", errors.New("its data URI has no comma")
	}
	about := strings.ToLower(string(head))
	mediaType, _, _ = strings.Cut(about, ";")
	if bytes.IndexByte(body, '%') >= 0 {
		plain, err := url.PathUnescape(string(body))
		if err != nil {
			return nil, "", fmt.Errorf("its data URI is damaged: %w", err)
		}
		body = []byte(plain)
	}
	if !strings.HasSuffix(about, ";base64") {
		return body, mediaType, nil
	}
	if data, err = base64.RawStdEncoding.AppendDecode(nil, bytes.TrimRight(body, "=\r\n")); err != nil {
		return nil, "", fmt.Errorf("its data URI is damaged: %w", err)
	}
	return data, mediaType, nil
}

// readSibling reads the file that a relative URI names. Its errors finish a sentence about the URI.
func (r *resources) readSibling(uri string) ([]byte, error) {
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri // an exporter left a % in a file's name unescaped
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/")) // as a browser resolves it
	switch {
	case len(scheme.FindString(uri)) > len("C:") || strings.HasPrefix(uri, "//"):
		return nil, errors.New("is a URL, and bearing never uses the network: put the file beside the asset")
	case path.IsAbs(name) || len(scheme.FindString(name)) == len("C:"):
		return nil, errors.New("is an absolute path: put the file beside the asset")
	case !filepath.IsLocal(name):
		return nil, errors.New("leaves the asset's folder")
	case !r.hasFolder:
		return nil, errors.New("names another file, and a stream has no folder to find it in")
	}
	data, err := r.readInFolder(filepath.FromSlash(name))
	if err != nil {
		return nil, fmt.Errorf("cannot be read inside the asset's folder: %w", cmp.Or(errors.Unwrap(err), err))
	}
	return data, nil
}

func (r *resources) readInFolder(name string) ([]byte, error) {
	root, err := os.OpenRoot(cmp.Or(r.folder, ".")) // it follows no link that leads outside
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // it was only read
	info, err := root.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() { // opening a pipe could wait for ever
		return nil, errors.New("it is not a regular file")
	}
	for _, known := range r.bySize[info.Size()] {
		if os.SameFile(known.info, info) {
			return known.data, nil
		}
	}
	if r.size += info.Size(); r.size > maxBytes {
		return nil, errors.New("the asset's files pass the limit of 2 GiB")
	}
	f, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // it was only read
	data, err := readUpTo(f, info.Size(), info.Size())
	if r.bySize == nil {
		r.bySize = map[int64][]sibling{}
	}
	r.bySize[info.Size()] = append(r.bySize[info.Size()], sibling{info, data})
	r.files = append(r.files, r.folder+name)
	return data, err
}
