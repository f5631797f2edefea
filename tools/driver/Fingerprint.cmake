# Writes NAME.cpp, which defines NAME as a hash of FILE. See Installation.h.
file(SHA256 "${FILE}" hash)
string(SUBSTRING ${hash} 0 16 hash)
file(WRITE "${NAME}.cpp"
  "namespace llvm::StackVM { extern const char ${NAME}[] = \"${hash}\"; }\n")
