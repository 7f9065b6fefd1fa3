#include "calls.hpp"

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include "atlas/error.hpp"
#include "atlas/math/threads.hpp"

namespace atlas::python {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr auto kSignalInterval = 50ms;

/// Python handles signals on this thread alone.
std::atomic<unsigned long> mainThread = 0;

// A child would inherit the locks of the calls under way, and nobody to release them. So a fork
// holds `entrance` and waits for those calls to end.
std::mutex entrance;
std::atomic<size_t> callsUnderWay = 0;
/// A signal's handler runs inside a call, and may fork.
thread_local size_t ownCalls = 0;

class CallUnderWay {
 public:
  CallUnderWay() {
    if (ownCalls++ > 0) return;
    const std::scoped_lock lock(entrance);
    ++callsUnderWay;
  }
  CallUnderWay(const CallUnderWay&) = delete;
  CallUnderWay& operator=(const CallUnderWay&) = delete;
  ~CallUnderWay() {
    if (--ownCalls == 0) --callsUnderWay;
  }
};

/// At exit, Python before 3.14 ends a daemon thread that asks for the GIL by unwinding its stack,
/// which aborts the program in C++. Such a thread sleeps instead, as it does in later versions.
void retakeGil(PyThreadState* thread) {
  struct Sleeper {
    bool unwinding = true;
    ~Sleeper() {
      while (unwinding) std::this_thread::sleep_for(1h);  // NOLINT(bugprone-infinite-loop)
    }
  } sleeper;
  PyEval_RestoreThread(thread);
  sleeper.unwinding = false;
}

void beforeFork() {
  const nb::gil_scoped_release release;
  entrance.lock();
  while (callsUnderWay > (ownCalls > 0 ? 1 : 0)) std::this_thread::sleep_for(1ms);
}

/// A message may quote a file's name, or a cell cut short, which need not be UTF-8.
nb::object decoded(const std::string& message) {
  return nb::steal(PyUnicode_DecodeUTF8(message.data(), std::ssize(message), "replace"));
}

void translateError(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object raised = nb::handle(PyExc_ValueError)(decoded(error.what()));
    if (const auto* inRow = dynamic_cast<const RowError*>(&error)) {
      raised.attr("around_row") = nb::make_tuple(inRow->before, inRow->row, decoded(inRow->after));
    }
    PyErr_SetObject(PyExc_ValueError, raised.ptr());
  }
}

}  // namespace

void runReleased(const std::function<void()>& work) {
  const bool handlesSignals = PyThread_get_thread_ident() == mainThread;
  std::exception_ptr failure;
  PyThreadState* thread = PyEval_SaveThread();
  try {
    const CallUnderWay call;
    const Cancellation cancellation([&, checked = Clock::now()]() mutable {
      if (!handlesSignals || Clock::now() - checked < kSignalInterval) return;
      const nb::gil_scoped_acquire acquire;
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      checked = Clock::now();
    });
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  retakeGil(thread);
  if (failure) std::rethrow_exception(failure);
}

void prepareCalls() {
  nb::register_exception_translator(translateError);
  const nb::object main = nb::module_::import_("threading").attr("main_thread")();
  mainThread = nb::cast<unsigned long>(main.attr("ident"));
  const auto inChild = [] {
    entrance.unlock();
    mainThread = PyThread_get_thread_ident();
  };
  nb::module_::import_("os").attr("register_at_fork")(
      nb::arg("before") = nb::cpp_function(beforeFork),
      nb::arg("after_in_parent") = nb::cpp_function([] { entrance.unlock(); }),
      nb::arg("after_in_child") = nb::cpp_function(inChild));
}

}  // namespace atlas::python
