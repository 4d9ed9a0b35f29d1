// The C++ headers include this file, which Debian ships only for hard-float targets. It has nothing to declare.
