#include "atlas/networks/onnx_network.hpp"

#include <dlfcn.h>

#include <mutex>

#include "atlas/error.hpp"
#include "atlas/networks/shared_library.hpp"

namespace atlas {
namespace {

/// Places in ONNX Runtime's table of C functions, `OrtApi`. That table only ever grows, so they
/// hold for every version, and no header of it is needed.
enum class Ort : uint8_t {
  getErrorMessage = 2,
  createEnv = 3,
  disableTelemetryEvents = 6,
  createSession = 7,
  createSessionFromArray = 8,
  run = 9,
  createSessionOptions = 10,
  disableMemPattern = 17,
  setIntraOpNumThreads = 24,
  sessionGetInputCount = 30,
  sessionGetInputName = 36,
  sessionGetOutputName = 37,
  createTensorWithData = 49,
  getTensorMutableData = 51,
  getTensorElementType = 60,
  getDimensionsCount = 61,
  getDimensions = 62,
  getTensorTypeAndShape = 65,
  createCpuMemoryInfo = 69,
  allocatorFree = 76,
  getAllocatorWithDefaultOptions = 78,
  releaseStatus = 93,
  releaseSession = 95,
  releaseValue = 96,
  releaseTensorTypeAndShapeInfo = 99,
  releaseSessionOptions = 100,
  addSessionConfigEntry = 130,
};

// From 1.22 on, a graph in memory may have its weights in a folder.
constexpr uint32_t kOrtVersion = 22;
constexpr int kOrtFloat = 1;
constexpr int kOrtInt64 = 7;
constexpr int kOrtLogOnlyFatal = 4;

/// Set once, and never unloaded.
struct OrtLibrary {
  void* const* functions = nullptr;
  void* environment = nullptr;
  void* memory = nullptr;
  void* allocator = nullptr;
};

OrtLibrary& ortLibrary() {
  static OrtLibrary library;
  return library;
}

template <typename Result, typename... Arguments>
Result callOrt(Ort function, Arguments... arguments) {
  void* const address = ortLibrary().functions[static_cast<size_t>(function)];
  return reinterpret_cast<Result (*)(Arguments...)>(address)(arguments...);
}

/// For a function that returns a status.
template <typename... Arguments>
void checkOrt(Ort function, Arguments... arguments) {
  void* const status = callOrt<void*>(function, arguments...);
  if (status == nullptr) return;
  const std::string message = callOrt<const char*>(Ort::getErrorMessage, status);
  callOrt<void>(Ort::releaseStatus, status);
  fail("ONNX Runtime: ", message.substr(0, message.find('\n')));
}

/// For one whose last argument takes its result.
template <typename Result, typename... Arguments>
Result askOrt(Ort function, Arguments... arguments) {
  Result result{};
  checkOrt(function, arguments..., &result);
  return result;
}

std::shared_ptr<void> ownedByOrt(void* object, Ort release) {
  return {object, [release](void* each) { callOrt<void>(release, each); }};
}

std::string nameInSession(Ort function, void* session, size_t index) {
  char* const text = askOrt<char*>(function, session, index, ortLibrary().allocator);
  std::string name = text;
  checkOrt(Ort::allocatorFree, ortLibrary().allocator, text);
  return name;
}

template <typename Number>
std::shared_ptr<void> ortTensor(const std::vector<Number>& numbers,
                                const std::vector<int64_t>& shape) {
  return ownedByOrt(askOrt<void*>(Ort::createTensorWithData, ortLibrary().memory, numbers.data(),
                                  numbers.size() * sizeof(Number), shape.data(), shape.size(),
                                  std::is_same_v<Number, float> ? kOrtFloat : kOrtInt64),
                    Ort::releaseValue);
}

}  // namespace

void loadOnnxRuntime(const std::filesystem::path& library) {
  static std::mutex loading;
  const std::scoped_lock lock(loading);
  OrtLibrary& ort = ortLibrary();
  if (ort.allocator != nullptr) return;
  struct ApiBase {
    void* const* (*functions)(uint32_t version);
    const char* (*version)();
  };
  void* const found =
      openSharedLibrary("ONNX Runtime", "ATLAS_ONNXRUNTIME",
                        {library.c_str(), "libonnxruntime.so.1", "libonnxruntime.dylib"});
  void* const entry = dlsym(found, "OrtGetApiBase");
  if (entry == nullptr) fail("the library that was found is not ONNX Runtime");
  const ApiBase& base = *reinterpret_cast<const ApiBase* (*)()>(entry)();
  ort.functions = base.functions(kOrtVersion);
  if (ort.functions == nullptr)
    fail("ONNX Runtime ", base.version(), " is too old: install 1.", kOrtVersion, " or later");
  ort.environment = askOrt<void*>(Ort::createEnv, kOrtLogOnlyFatal, "atlas");
  checkOrt(Ort::disableTelemetryEvents, ort.environment);
  ort.memory = askOrt<void*>(Ort::createCpuMemoryInfo, 0, 0);
  ort.allocator = askOrt<void*>(Ort::getAllocatorWithDefaultOptions);
}

OnnxNetwork::OnnxNetwork(std::string_view graph, const std::filesystem::path& folder) {
  loadOnnxRuntime();
  const auto options =
      ownedByOrt(askOrt<void*>(Ort::createSessionOptions), Ort::releaseSessionOptions);
  // Whole passes share out among threads better than the parts of one do.
  checkOrt(Ort::setIntraOpNumThreads, options.get(), 1);
  // It would keep a plan for every shape that it has seen.
  checkOrt(Ort::disableMemPattern, options.get());
  void* const environment = ortLibrary().environment;
  if (!graph.empty()) {
    checkOrt(Ort::addSessionConfigEntry, options.get(),
             "session.model_external_initializers_file_folder_path", folder.c_str());
  }
  session_ = ownedByOrt(
      graph.empty() ? askOrt<void*>(Ort::createSession, environment, folder.c_str(), options.get())
                    : askOrt<void*>(Ort::createSessionFromArray, environment, graph.data(),
                                    graph.size(), options.get()),
      Ort::releaseSession);
  inputs_.resize(askOrt<size_t>(Ort::sessionGetInputCount, session_.get()));
  for (size_t i = 0; i < inputs_.size(); ++i)
    inputs_[i] = nameInSession(Ort::sessionGetInputName, session_.get(), i);
  output_ = nameInSession(Ort::sessionGetOutputName, session_.get(), 0);
}

void OnnxNetwork::run(const NetworkPass& own, const TakeOutput& take) const {
  std::vector<std::vector<int64_t>> tokens;
  std::vector<std::shared_ptr<void>> tensors;
  std::vector<void*> inputs;
  std::vector<const char*> names;
  for (const std::string& name : inputs_) {
    tensors.push_back(own.tokens.empty()
                          ? ortTensor(own.values, own.shape)
                          : ortTensor(tokens.emplace_back(own.tokensFor(name)), own.shape));
    inputs.push_back(tensors.back().get());
    names.push_back(name.c_str());
  }
  const char* const wanted = output_.c_str();
  const auto output =
      ownedByOrt(askOrt<void*>(Ort::run, session_.get(), static_cast<void*>(nullptr), names.data(),
                               inputs.data(), inputs.size(), &wanted, size_t{1}),
                 Ort::releaseValue);
  const auto type = ownedByOrt(askOrt<void*>(Ort::getTensorTypeAndShape, output.get()),
                               Ort::releaseTensorTypeAndShapeInfo);
  if (askOrt<int>(Ort::getTensorElementType, type.get()) != kOrtFloat)
    fail("the network's first output must be floats of 32 bits");
  std::vector<int64_t> shape(askOrt<size_t>(Ort::getDimensionsCount, type.get()));
  checkOrt(Ort::getDimensions, type.get(), shape.data(), shape.size());
  size_t count = 1;
  for (const int64_t extent : shape) count *= static_cast<size_t>(extent);
  take(shape, {askOrt<float*>(Ort::getTensorMutableData, output.get()), count});
}

}  // namespace atlas
