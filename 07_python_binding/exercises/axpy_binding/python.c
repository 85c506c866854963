#include <Python.h>

// Given: y += alpha * x. It does not touch Python, and may take long.
void launch_axpy(float alpha, const float *x, float *y, size_t count);

#ifndef STARTER
static PyObject *axpy_buffers(float alpha, const Py_buffer *x, const Py_buffer *y)
{
    if (strcmp(x->format, "f") != 0 || strcmp(y->format, "f") != 0)
        return PyErr_Format(PyExc_TypeError, "x and y must hold float32");
    if (x->len != y->len)
        return PyErr_Format(PyExc_ValueError, "x and y must be of one size");

    Py_BEGIN_ALLOW_THREADS; // the buffers are ours until released, so their memory stays put
    launch_axpy(alpha, x->buf, y->buf, x->len / sizeof(float));
    Py_END_ALLOW_THREADS;
    Py_RETURN_NONE;
}

#endif
static PyObject *axpy(PyObject *module, PyObject *arguments)
{
#ifdef STARTER
    // TODO
    Py_RETURN_NONE;
#else
    float alpha;
    PyObject *x_object, *y_object;
    if (!PyArg_ParseTuple(arguments, "fOO", &alpha, &x_object, &y_object))
        return NULL;

    int flags = PyBUF_C_CONTIGUOUS | PyBUF_FORMAT;
    Py_buffer x, y;
    if (PyObject_GetBuffer(x_object, &x, flags) != 0)
        return NULL;
    PyObject *result = NULL;
    if (PyObject_GetBuffer(y_object, &y, flags | PyBUF_WRITABLE) == 0) {
        result = axpy_buffers(alpha, &x, &y);
        PyBuffer_Release(&y);
    }
    PyBuffer_Release(&x);
    return result;
#endif
}

static PyMethodDef methods[] = {{"axpy", axpy, METH_VARARGS, "y += alpha * x"}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "axpy_binding", NULL, 0, methods};

PyMODINIT_FUNC PyInit_axpy_binding(void)
{
    return PyModule_Create(&definition);
}
