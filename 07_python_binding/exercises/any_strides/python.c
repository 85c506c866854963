#include <Python.h>

static PyObject *pack_buffers(const Py_buffer *matrix, const Py_buffer *out)
{
    if (strcmp(matrix->format, "f") != 0 || strcmp(out->format, "f") != 0)
        return PyErr_Format(PyExc_TypeError, "matrix and out must hold float32");
    if (matrix->ndim != 2 || out->len != matrix->len)
        return PyErr_Format(PyExc_ValueError, "matrix must be 2-D, and out of the same size");

    Py_ssize_t rows = matrix->shape[0], columns = matrix->shape[1];
    float *packed = out->buf;
    for (Py_ssize_t row = 0; row < rows; row++) {
        for (Py_ssize_t column = 0; column < columns; column++) {
#ifdef STARTER
            const float *element = (const float *)matrix->buf + row * columns + column;
#else
            const char *element =
                (const char *)matrix->buf + row * matrix->strides[0] + column * matrix->strides[1];
#endif
            memcpy(&packed[row * columns + column], element, sizeof(float));
        }
    }
    Py_RETURN_NONE;
}

static PyObject *pack(PyObject *module, PyObject *arguments)
{
    PyObject *matrix_object, *out_object, *result = NULL;
    Py_buffer matrix, out;
    if (!PyArg_ParseTuple(arguments, "OO", &matrix_object, &out_object) ||
        PyObject_GetBuffer(matrix_object, &matrix, PyBUF_STRIDES | PyBUF_FORMAT) != 0)
        return NULL;
    if (PyObject_GetBuffer(out_object, &out, PyBUF_CONTIG | PyBUF_FORMAT) == 0) {
        result = pack_buffers(&matrix, &out);
        PyBuffer_Release(&out);
    }
    PyBuffer_Release(&matrix);
    return result;
}

static PyMethodDef methods[] = {{"pack", pack, METH_VARARGS, "Copies matrix into out"}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "any_strides", NULL, 0, methods};

PyMODINIT_FUNC PyInit_any_strides(void)
{
    return PyModule_Create(&definition);
}
