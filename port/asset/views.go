package asset

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// loadViews takes the buffers and their views out of the document, and into a.views.
func (a *Asset) loadViews(r *resources, chunk []byte) error {
	buffers, errBuffers := getObjects(a.doc, "buffers")
	views, err := getObjects(a.doc, "bufferViews")
	if err := cmp.Or(errBuffers, err); err != nil {
		return err
	}
	data := make([][]byte, len(buffers))
	for i, buffer := range buffers {
		if data[i], err = loadBuffer(buffer, r, chunk); err != nil {
			return fmt.Errorf("buffer %d: %w", i, err)
		}
		chunk = nil // only the first buffer can be the binary chunk
	}
	a.views = make([]view, len(views))
	for i, fields := range views {
		if a.views[i], err = newView(fields, data); err != nil {
			return fmt.Errorf("buffer view %d: %w", i, err)
		}
	}
	a.buffer = object{}
	if len(buffers) > 0 {
		a.buffer = buffers[0]
	}
	delete(a.doc, "buffers")
	delete(a.doc, "bufferViews")
	return nil
}

func loadBuffer(buffer object, r *resources, chunk []byte) ([]byte, error) {
	uri, errURI := getString(buffer, "uri")
	length, err := getInt(buffer, "byteLength", -1)
	if err := cmp.Or(errURI, err); err != nil {
		return nil, err
	}
	delete(buffer, "uri")
	data := chunk
	switch {
	case length < 0:
		return nil, errors.New("it has no byteLength")
	case uri != "":
		if data, _, err = r.fetch(uri); err != nil {
			return nil, err
		}
	case chunk == nil:
		return nil, errors.New("it has no URI, and is not the binary chunk of a .glb")
	}
	if len(data) < length {
		return nil, fmt.Errorf("it is cut off: it has %d bytes of %d", len(data), length)
	}
	return data[:length], nil
}

func newView(fields object, buffers [][]byte) (view, error) {
	buffer, errBuffer := getIndex(fields, "buffer", len(buffers))
	offset, errOffset := getInt(fields, "byteOffset", 0)
	length, errLength := getInt(fields, "byteLength", -1)
	stride, errStride := getInt(fields, "byteStride", 0)
	switch err := cmp.Or(errBuffer, errOffset, errLength, errStride); {
	case err != nil:
		return view{}, err
	case buffer < 0 || length < 0:
		return view{}, errors.New("it needs a buffer and a byteLength")
	case length > len(buffers[buffer])-offset:
		return view{}, fmt.Errorf("it overruns buffer %d: it ends at byte %d of %d", buffer, int64(offset)+int64(length), len(buffers[buffer]))
	}
	return view{fields, buffers[buffer][offset:][:length], stride}, nil
}

// addView adds a view of data, and returns its index.
func (a *Asset) addView(fields object, data []byte) int {
	a.views = append(a.views, view{fields: fields, data: data})
	return len(a.views) - 1
}

// loadImages moves each image that has a URI into a view.
func (a *Asset) loadImages(r *resources) error {
	images, err := getObjects(a.doc, "images")
	if err != nil {
		return err
	}
	given, viewAt := len(a.views), map[*byte]int{}
	for i, image := range images {
		if _, err = getIndex(image, "bufferView", given); err == nil {
			err = a.loadImage(image, r, viewAt)
		}
		if err != nil {
			return fmt.Errorf("image %d: %w", i, err)
		}
	}
	return nil
}

// loadImage embeds one image. Images of one file share the view that viewAt has for its first byte.
func (a *Asset) loadImage(image object, r *resources, viewAt map[*byte]int) error {
	uri, errURI := getString(image, "uri")
	declared, err := getString(image, "mimeType")
	if err := cmp.Or(errURI, err); err != nil || uri == "" {
		return err
	}
	data, mediaType, err := r.fetch(uri)
	if err != nil {
		return err
	}
	if !strings.HasPrefix(mediaType, "image/") {
		mediaType = ""
	}
	if mediaType = cmp.Or(imageType(data), declared, mediaType); mediaType == "" || len(data) == 0 {
		return errors.New("it is not PNG, JPEG, WebP, AVIF or KTX2, so it cannot be embedded")
	}
	if _, ok := viewAt[&data[0]]; !ok {
		viewAt[&data[0]] = a.addView(object{}, data)
	}
	delete(image, "uri")
	image["bufferView"], image["mimeType"] = jsonInt(viewAt[&data[0]]), mediaType
	return nil
}

// imageSignatures match the first bytes of each type of image. A dot stands for a
// byte that varies or is not ASCII.
var imageSignatures = map[string]*regexp.Regexp{
	"image/png":  regexp.MustCompile(`^.PNG\r\n`),
	"image/webp": regexp.MustCompile(`(?s)^RIFF.{1,4}WEBP`),
	"image/avif": regexp.MustCompile(`(?s)^\x00.{1,3}ftypavi[fs]`),
	"image/ktx2": regexp.MustCompile(`^.KTX 20`),
}

// imageType returns the media type that data's first bytes show, or "".
func imageType(data []byte) string {
	start := string(data[:min(len(data), 16)])
	if strings.HasPrefix(start, "\xff\xd8\xff") {
		return "image/jpeg"
	}
	for mediaType, signature := range imageSignatures {
		if signature.MatchString(start) {
			return mediaType
		}
	}
	return ""
}
