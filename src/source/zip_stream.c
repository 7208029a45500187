#include "source/zip_stream.h"

#include "base/checked.h"

static voidpf open_stream(voidpf stream, const void *name, int mode) {
    (void)name, (void)mode;
    return stream;
}

static uLong read_bytes(voidpf opaque, voidpf unused, void *out, uLong wanted) {
    (void)unused;
    zip_stream *stream = opaque;
    size_t size = (size_t)least(wanted, stream->bytes.size - stream->position);
    put_span(out, (span){size, stream->bytes.data + stream->position});
    stream->position += size;
    return size;
}

static ZPOS64_T tell(voidpf stream, voidpf unused) {
    (void)unused;
    return ((zip_stream *)stream)->position;
}

static long seek(voidpf opaque, voidpf unused, ZPOS64_T offset, int origin) {
    (void)unused;
    zip_stream *stream = opaque;
    uint64_t position = offset + (origin == ZLIB_FILEFUNC_SEEK_CUR   ? stream->position
                                  : origin == ZLIB_FILEFUNC_SEEK_END ? stream->bytes.size
                                                                     : 0);
    stream->position = least(position, stream->bytes.size);
    return position > stream->bytes.size ? -1 : 0;
}

static int succeed(voidpf stream, voidpf unused) {
    (void)stream, (void)unused;
    return 0;
}

unzFile zip_stream_open(zip_stream *stream) {
    return unzOpen2_64("", &(zlib_filefunc64_def){.zopen64_file = open_stream,
                                                  .zread_file = read_bytes,
                                                  .ztell64_file = tell,
                                                  .zseek64_file = seek,
                                                  .zclose_file = succeed,
                                                  .zerror_file = succeed,
                                                  .opaque = stream});
}
