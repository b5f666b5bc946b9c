// A C++ program that keeps its sensors' readings in H2, an SQL database written in Java. H2 runs from its own jar, and
// calls back into C++ for two functions in the queries.
// Usage: sql_host H2_JAR SENSORS_CLASS_FOLDER
#include <cstdio>
#include <polyjvm/polyjvm.hpp>

namespace pj = polyjvm;
using namespace std::chrono_literals;

namespace {

struct sensor {
  std::string place;
  double offset;
  std::vector<int> readings;  // in sixteenths of a degree
};

using connection = pj::instance<"java.sql.Connection">;
using statement = pj::instance<"java.sql.PreparedStatement">;
using rows = pj::instance<"java.sql.ResultSet">;

statement prepare(const connection& database, std::string_view sql) {
  return database.call<statement>("prepareStatement", sql);
}
void execute(const connection& database, std::string_view sql) { prepare(database, sql).call("execute"); }

void store(const connection& database, const std::vector<sensor>& sensors) {
  execute(database, "create table readings(sensor int, place varchar, reading int)");
  const statement insert = prepare(database, "insert into readings values(?, ?, ?)");
  for (int number = 0; const sensor& each : sensors) {
    insert.call("setInt", 1, number++);
    insert.call("setString", 2, each.place);
    for (const int reading : each.readings) {
      insert.call("setInt", 3, reading);
      insert.call("executeUpdate");
    }
  }
}

void print_means(const pj::any_vm& vm, const connection& database) {
  // What a loop calls is best looked up once.
  const auto next = vm.method<bool(rows)>("next");
  const auto text_at = vm.method<std::string(rows, int)>("getString");
  const auto number_at = vm.method<double(rows, int)>("getDouble");
  const statement query =
      prepare(database, "select place, avg(celsius(sensor, reading)) from readings group by place order by 2");
  for (const auto row = query.call<rows>("executeQuery"); next(row);) {
    std::printf("%s: %.1f °C\n", text_at(row, 1).c_str(), number_at(row, 2));
  }
}

/// The exception passes from C++ through H2, which wraps it, and back to C++.
void show_failure(const connection& database) {
  try {
    execute(database, "call celsius(99, 0)");
  } catch (const pj::java_throwable& error) {
    std::printf("%s, caused by %s\n", error.class_name().c_str(),
                error.cause() != nullptr ? error.cause()->what() : "nothing");
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument{"usage: sql_host H2_JAR SENSORS_CLASS_FOLDER"};
  const std::vector<sensor> sensors{{"Küche", -0.5, {336, 344, 352}}, {"冷蔵庫", 0.25, {60, 68, 148}}};

  const pj::vm<> vm{{.class_path = {argv[1], argv[2]}, .max_heap = 64 * pj::mebibyte}};
  vm.stop_after(5min);  // no query can hang the program
  vm.bind("Sensors", "celsius", [&](int number, int reading) {
    if (number < 0 || number >= std::ssize(sensors)) throw std::invalid_argument{"no such sensor"};
    return reading / 16.0 + sensors[static_cast<std::size_t>(number)].offset;
  });
  vm.bind("Sensors", "alarm", [](const std::string& message) { std::printf("Alarm: %s\n", message.c_str()); });

  const auto database = vm.construct<"org.h2.Driver">().call<connection>(
      "connect", "jdbc:h2:mem:", vm.construct<"java.util.Properties">());
  execute(database, "create alias celsius for 'Sensors.celsius'");
  execute(database, "create alias alarm for 'Sensors.alarm'");
  store(database, sensors);
  print_means(vm, database);
  execute(database,
          "select alarm(place || ' is warm') from readings where sensor = 1 and celsius(sensor, reading) > 8");
  show_failure(database);
  database.call("close");
  return vm.shut_down();
} catch (const pj::java_throwable& error) {
  std::fputs(error.stack_trace().c_str(), stderr);
  return 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
