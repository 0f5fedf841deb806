#pragma once

#include "app/cli/arguments.h"

namespace backlot::cli {

Result<Report> infoCommand(const Arguments& arguments);
Result<Report> importCommand(const Arguments& arguments);
Result<Report> exportCommand(const Arguments& arguments);
Result<Report> generateGridCommand(const Arguments& arguments);
Result<Report> checkCommand(const Arguments& arguments);
Result<Report> schemaCommand(const Arguments& arguments);
Result<Report> whyNoNavmeshCommand(const Arguments& arguments);
Result<Report> pathCommand(const Arguments& arguments);
Result<Report> runCommand(const Arguments& arguments);
Result<Report> inspectCommand(const Arguments& arguments);
Result<Report> eventsCommand(const Arguments& arguments);
Result<Report> soakCommand(const Arguments& arguments);
Result<Report> whyCommand(const Arguments& arguments);
Result<Report> findCommand(const Arguments& arguments);
Result<Report> plotCommand(const Arguments& arguments);
Result<Report> timelineCommand(const Arguments& arguments);
Result<Report> verifyCommand(const Arguments& arguments);
Result<Report> diffCommand(const Arguments& arguments);
Result<Report> cutCommand(const Arguments& arguments);
Result<Report> exploreCommand(const Arguments& arguments);
Result<Report> mergeCommand(const Arguments& arguments);

}  // namespace backlot::cli
