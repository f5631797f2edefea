# An ordinary project, which knows nothing of WebAssembly. See docs/using/toolchain.md.
project('roots', 'c', 'cpp')

root = library('root', 'root.c')
roots = executable('roots', 'main.cpp', link_with: root)
test('roots', roots, args: ['144', 'twelve'])
