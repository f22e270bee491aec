cmake_minimum_required(VERSION 3.10)
project(bot C)
add_compile_options(-Wall -Wextra -Werror)

find_package(gofish 0.1 REQUIRED)

add_executable(bot bot.c)
target_link_libraries(bot gofish::gofish)

add_executable(bot-shared bot.c)
target_link_libraries(bot-shared gofish::shared)

add_executable(bot-static bot.c)
target_link_libraries(bot-static gofish::static)

add_executable(table table.c)
target_link_libraries(table gofish::api)
