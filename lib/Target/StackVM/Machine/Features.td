// Features and CPUs. clang and rustc write these names into every function, and
// the linker reads them from the target_features section.

multiclass Proposal<string name, string description> {
  def Feature#NAME : SubtargetFeature<name, "Has"#NAME, "true", description>;
  def Has#NAME : Predicate<"Subtarget->has"#NAME#"()">;
}

defm Atomics : Proposal<"atomics", "Atomic accesses to shared memory">;
defm BulkMemory : Proposal<"bulk-memory", "Bulk operations and passive segments">;
defm BulkMemoryOpt : Proposal<"bulk-memory-opt", "memory.copy and memory.fill">;
defm CallIndirectOverlong
    : Proposal<"call-indirect-overlong", "A relocatable table in call_indirect">;
defm ExceptionHandling : Proposal<"exception-handling", "Tags, throw and catch">;
defm ExtendedConst : Proposal<"extended-const", "Arithmetic in initialisers">;
defm FP16 : Proposal<"fp16", "Half-precision vectors">;
defm GC : Proposal<"gc", "Tests of a reference's type">;
defm MultiMemory : Proposal<"multimemory", "Several linear memories">;
defm Multivalue : Proposal<"multivalue", "Several results of functions and blocks">;
defm MutableGlobals : Proposal<"mutable-globals", "Import and export of mutable globals">;
defm NontrappingFPToInt
    : Proposal<"nontrapping-fptoint", "Saturating conversions to integers">;
defm ReferenceTypes : Proposal<"reference-types", "externref, funcref and tables">;
defm RelaxedSIMD : Proposal<"relaxed-simd", "Vector operations that vary by host">;
defm SignExt : Proposal<"sign-ext", "Sign extension within a value">;
defm SIMD128 : Proposal<"simd128", "128-bit vectors">;
defm TailCall : Proposal<"tail-call", "return_call and return_call_indirect">;
defm WideArithmetic : Proposal<"wide-arithmetic", "128-bit addition and multiplication">;

class CPU<string name, list<SubtargetFeature> features>
    : ProcessorModel<name, NoSchedModel, features>;

defvar Widespread = [FeatureBulkMemoryOpt, FeatureCallIndirectOverlong,
                     FeatureMultivalue, FeatureMutableGlobals,
                     FeatureNontrappingFPToInt, FeatureSignExt];

def : CPU<"mvp", []>;
def : CPU<"lime1", Widespread # [FeatureExtendedConst]>;
def : CPU<"generic", Widespread # [FeatureBulkMemory, FeatureReferenceTypes]>;
def : CPU<"bleeding-edge",
          Widespread # [FeatureAtomics, FeatureBulkMemory,
                        FeatureExceptionHandling, FeatureExtendedConst,
                        FeatureFP16, FeatureGC, FeatureMultiMemory,
                        FeatureReferenceTypes, FeatureRelaxedSIMD,
                        FeatureSIMD128, FeatureTailCall]>;
